// The same text is compiled once, but nothing that a program can see is shared between its runs.
const run = (x) => eval('[x, () => x, {}]');
const [first, second] = [run(1), run(2)];
console.log(first[0], second[0], first[1](), second[1](), first[1] === second[1], first[2] === second[2]);

const inScope = [(a) => eval('a'), (b, a) => eval('a'), () => eval('typeof a')];
for (let round = 0; round < 2; round++) console.log(inScope.map((f) => f('one', 'two')).join());

function sloppy() {
  eval('var leaked = 1');
  return typeof leaked;
}
function strict() {
  'use strict';
  eval('var leaked = 1');
  return typeof leaked;
}
console.log(sloppy(), strict(), sloppy(), strict());

globalThis.where = 'global';
const through = (eval_, where) => Function('eval', 'where', 'return eval("where") + (0, eval)("where")')(eval_, where);
console.log(through(eval, 'local '), through(eval, 'again '), through(String, 'unseen'));

globalThis.tag = (strings) => strings;
const makeTagger = () => eval('() => tag`a`');
const [one, other] = [makeTagger(), makeTagger()];
console.log(one() === one(), one() === other());

const makeClass = () => (0, eval)('(class { #own; static has(object) { return #own in object; } })');
const [A, B] = [makeClass(), makeClass()];
console.log(A.has(new A()), A.has(new B()), B.has(new B()));

const make = (...parts) => {
  try {
    return Function(...parts)(1);
  } catch (error) {
    return error.name;
  }
};
for (let round = 0; round < 2; round++)
  console.log(make('a', 'return a /*\n) {\n*/'), make('a\n) {\nreturn a /*', '*/'), make('a', 'return a +'));

Error.prepareStackTrace = (_, [site]) => site.getEvalOrigin();
const thrower = () => eval('new Error().stack');
const caller = () => eval('new Error().stack');
console.log([thrower(), caller(), thrower()].map((stack) => /eval at (\w+)/.exec(stack)[1]).join());
