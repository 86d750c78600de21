// flags: --allow-natives-syntax
// V8's rules for shapes and dictionary mode. The expected output is node 20's.
for (const code of [
  'o = {}', 'o = Object.create(null)', 'o = { __proto__: null }', 'o = Object.create({})',
  'o = { a: 1, b: 2 }; delete o.a', 'o = { a: 1, b: 2 }; delete o.b', 'o = { a: 1 }; delete o.absent',
  'o = { a: 1, b: 2 }; delete o.a; %ToFastProperties(o)', 'o = Object.freeze({ a: 1 })', 'o = Object.seal({ a: 1 })',
  'o = { a: 1 }; Object.defineProperty(o, "b", { value: 1 })', 'o = { get a() { return 1; } }',
  'o = { a: 1 }; Object.create(o)', 'o = { a: 1 }; const c = Object.create(o); for (let i = 0; i < 100; i++) c.a',
  'o = new (class { x = 1; y = 2; })', 'o = JSON.parse(\'{"a": 1}\')', 'o = { ...{ a: 1 } }',
]) {
  console.log(%HasFastProperties(Function(`let o; ${code}; return o`)()) ? 'fast      ' : 'dictionary', code);
}

function addUntilSlow(add) {
  const object = {};
  let count = 0;
  while (%HasFastProperties(object)) add(object, count++);
  return count;
}
console.log('o[key] is slow from property', addUntilSlow((object, i) => (object['keyed' + i] = i)));
console.log('o.name is slow from property', addUntilSlow((object, i) => Function('o', `o.named${i} = 0`)(object)));

function Box(content) {
  this.content = content;
}
const whole = new Box(1);
const fraction = new Box(0.5);
console.log('Smi and double share a shape:', %HaveSameMap(whole, fraction));
console.log('after a read of', whole.content + ':', %HaveSameMap(whole, fraction));

function Label(text) {
  this.text = text;
}
console.log('Smi and string share a shape:', %HaveSameMap(new Label(1), new Label('one')));
console.log('two orders:', %HaveSameMap({ x: 1, y: 2 }, { y: 2, x: 1 }));
console.log('two constructors:', %HaveSameMap(new Box(0.5), new (function (content) { this.content = content; })(0.5)));
console.log('two frozen:', %HaveSameMap(Object.freeze({ f: 1 }), Object.freeze({ f: 2 })));
console.log('parsed twice:', %HaveSameMap(JSON.parse('{"p": 1}'), JSON.parse('{"p": 2}')));
console.log('parsed and literal:', %HaveSameMap(JSON.parse('{"q": 1, "r": 2}'), { q: 1, r: 2 }));
const undone = { kept: 1 };
undone.last = 1;
delete undone.last;
console.log('deleting the last goes back:', %HaveSameMap(undone, { kept: 2 }));
