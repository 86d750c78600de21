// A function's body is only summarized until its first call. What it needs from outside must be there all the same.
const show = (...values) => console.log(...values);

// Variables that only an inner function reads, writes or reaches before they are made.
(function () {
  let count = 0, list = 1;
  var once = 'first';
  function outer() { function inner() { count++; list = [count]; once = 'second'; return late; } return inner(); }
  try { outer(); } catch (error) { show(error.name); }
  const late = 'late';
  show(count + (outer(), count), list[0], once, outer());
})();

// A name that the function declares itself, however late, hides the outer one.
var hidden = 'global';
function hides() { const read = () => { return hidden; }; { var hidden = 'own'; } return read(); }
function hidesByBlock() { { function hidden() {} } return typeof hidden; }
const named = function self(n) { return n ? function () { return self(n - 1); }() : self.name; };
show(hides(), hidesByBlock(), named(2), hidden);

// What an arrow function takes from the function around it.
function Outer(a) {
  const arrow = () => { const deeper = () => { arguments[0] = 'mapped'; return [this.x, new.target.name]; }; return deeper(); };
  this.x = 1;
  show(...arrow(), a);
}
new Outer('plain');

class Base { greet() { return 'base'; } static make() { return 'made'; } }
class Derived extends Base {
  #secret = 'secret';
  field = () => { return super.greet() + this.#secret; };
  constructor() { const start = () => { super(); }; start(); }
  #method() { return 'method'; }
  get #accessor() { return 'accessor'; }
  static make() { const call = () => { return super.make(); }; return call(); }
  reveal() { function read(object) { return [object.#secret, object.#method(), object.#accessor, #secret in object]; } return read(this); }
  nested() { return new (class { #secret = 'inner'; read() { return this.#secret; } })().read(); }
}
show(new Derived().field(), Derived.make(), ...new Derived().reveal(), new Derived().nested());
show({ __proto__: Base.prototype, async *unused() { yield super.greet(); }, greet() { return super.greet(); } }.greet());

// Parameters stay while the body goes; an eval or a `with` keeps it all.
function defaults(a, b = a + hidden, { c = b } = {}, ...rest) { var a; return [a, b, c, rest.length]; }
function closes(a, get = () => { return a; }) { var a = 'body'; return get(); }
function evaluates() { let x = 'x'; function inner() { return eval('x'); } return inner(); }
function declares() { eval('var y = "y"'); function inner() { return y; } return inner(); }
function within(object) { with (object) { return function () { return hidden; }; } }
show(...defaults('a'), closes('parameter'), evaluates(), declares(), within({ hidden: 'property' })());

// The second reading must cut the same tokens, and keep the strictness and the places where it suspends.
function tokens() { function skipped() { return /[}]/.test(`${{ a: '}' }.a}`); /* } */ } return skipped() / 2; }
function strict() { 'use strict'; return function () { return this; }; }
function outerOfGenerator() { return function* () { for (let i = 0; i < 2; i++) yield i; }; }
show(tokens(), strict()(), ...outerOfGenerator()(), String(strict()));

// Early errors are found in functions that are never called.
for (const body of [
  'let a; let a;', 'let a; { var a; }', 'break;', '/(/', 'super.x;', 'super();', 'this.#x;', '"use strict"; 010;',
  'class A { x = () => { arguments; }; }', 'class A { constructor() { () => { super(); }; } }', '({ m(a, a) {} });',
  'class A { #x; m() { function f() { this.#y; } } }', 'try {} catch (e) { let e; }',
]) {
  try { (0, eval)(`function never() { function deeper() { ${body} } }`); show('accepted', body); } catch (error) { show(error.name); }
}
try { (0, eval)('never = () => { new.target; }'); } catch (error) { show(error.name); }

// A first call that runs out of stack while parsing can be made again.
const nested = (0, eval)(`0, function (a) { const b = a; return ${'['.repeat(300)} () => { return b; } ${']'.repeat(300)}; }`);
function descend() { try { return descend(); } catch { return nested('whole'); } }
show(descend().flat(300)[0]());
