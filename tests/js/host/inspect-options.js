// modes: default no-opt baseline graph
// util.inspect's options, and util.format's specifiers.
const { inspect, format } = require('util');

const withStack = (error) => Object.assign(error, { stack: `${error}\n    at f (a.js:1:1)` });
const accessors = { get a() { return 1; }, get b() { return 2; }, set b(value) {}, get c() { throw new Error('no'); } };
const revoked = Proxy.revocable({}, {});
revoked.revoke();
class Shape {
  get area() { return 1; }
}

for (const [value, options] of [
  [[1234567.891234, -1234567n, 1e21], { numericSeparator: true }],
  [new Proxy([1], {}), { showProxy: true }],
  [[revoked.proxy], {}],
  [accessors, { getters: true }],
  [accessors, { getters: 'get' }],
  [accessors, { getters: 'set' }],
  [new Shape(), { showHidden: true }],
  [Int16Array.of(1), { showHidden: true }],
  [withStack(new Error('a')), { showHidden: true }],
  [withStack(new Error('a')), { colors: true }],
  [{ a: { b: 'x'.repeat(30), c: Object.assign(() => {}, { d: 1 }) }, e: [1] }, { compact: true, breakLength: 30 }],
  [new Map([[1, 2]]).entries(), { depth: 0 }],
  [new Map([[1, 2]]).entries(), { compact: false }],
  [[1, 2], { maxArrayLength: -1 }],
  [[1, 'a'], { stylize: (text, style) => `<${style} ${text}>` }],
  [{ [Symbol('a\nb')]: 1 }, {}],
  [[new Uint8Array(1), async () => {}].map((object) => Object.setPrototypeOf(object, null)), {}],
  [[new TextDecoder('l1'), new TextEncoder()], {}],
]) {
  console.log(inspect(value, options).replaceAll('\x1b', '^'));
}

class ParseError {
  toString() { return 'mine'; }
}
console.log(format('%s|%s|%s|%s|%o', new ParseError(), Buffer.from('text'), Uint8Array.of(1, 2), Object(Symbol('s')), new Proxy({}, {})));
inspect.defaultOptions = { depth: 0 };
console.log(inspect({ a: {}, b: { c: 1 } }), inspect.defaultOptions.breakLength);
