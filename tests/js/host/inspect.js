// console.log shows each kind of value as node does.
const range = (length, make = (i) => i) => Array.from({ length }, (_, i) => make(i));
class Point { x = 1; y = -0; }
class Tagged { get [Symbol.toStringTag]() { return 'tag'; } }
class List extends Array {}

console.log(1, -0, 1e21, 2n, 'a', true, null, undefined, Symbol('s'), [1, -0, 2n, 'a', null, undefined, Symbol()]);
console.log(["it's", 'a"b\'c', 'a"b\'c`', '\n\t\0\x7f\\', '\ud800', '😀'], { 'a-b': 1, 1: 2, $: 3, _a: 4, [Symbol('k')]: 5 });
console.log({}, [], [[]], [{}], { a: { b: { c: { d: 1 } } } }, [[[[1]]]], { a: { b: { c: {}, d: [] } } });
console.log(new Point(), new Tagged(), Object.create(null), Object.assign(Object.create(null), { a: 1 }), List.of(1, 2));
console.log(Object.create(Object.create(null)), { a: { b: { c: new Point(), d: Object.assign(Object.create(null), { a: 1 }) } } });
console.log(Point, List, class {}, function named() {}, () => {}, async function a() {}, function* g() {}, Math.max);
console.log(Object.assign(function f() {}, { a: 1 }), Object.assign([1], { a: 1 }), Object.assign(/a/g, { a: 1 }));
console.log([1, , 3], [, ,], new Array(200), Object.assign([], { 500: 1 }), 'abc'.match(/(?<x>b)/));
console.log(range(7), range(26, (i) => String.fromCharCode(97 + i)), range(120), range(30, (i) => i ** 5));
console.log(range(8, (i) => 'word'.repeat(i)), range(8, (i) => ({ i })), range(9, (i) => [i, i]), range(20, () => '한글'));
console.log(new Map([['a', 1], [{ k: 1 }, [2]]]), new Set([1, 'a']), new Map(), new Set(), new WeakSet(), new Set(range(30)));
console.log(new Map([[1, 2]]).entries(), new Map([[1, 2]]).keys(), new Set([1]).values(), new Set().values(), [][Symbol.iterator]());
console.log(new Uint8Array(3), new Float64Array([0.5]), new BigInt64Array(1), new Int8Array(), new ArrayBuffer(2));
console.log(new DataView(new ArrayBuffer(1)), new Date(0), new Date(NaN), /[/]/iu, (function* () {})(), Math, JSON);
console.log(new Number(-0), new String('ab'), new Boolean(true), Object(1n), Object(Symbol('s')));
console.log({ get a() {}, set b(v) {}, get c() {}, set c(v) {} }, (function () { return arguments; })(1, 2));
const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(Promise.resolve({ a: 1 }), new Promise(() => {}), rejected, new Proxy({ a: 1 }, {}), new Proxy([1], {}));
console.log({ first: 'x'.repeat(30), second: 'y'.repeat(30), third: { text: 'line one\n'.repeat(12) } });

const cycle = { list: [] };
cycle.self = cycle;
cycle.list.push(cycle, cycle.list);
console.log(cycle, { [Symbol.for('nodejs.util.inspect.custom')]: (depth) => `custom ${depth}` });

const stackless = (error, stack = '') => Object.defineProperty(error, 'stack', { value: stack });
class Failure extends Error { code = 7; }
console.log(stackless(new TypeError('t')), [stackless(new Failure('f'), 'Error: f\n    at g (a.js:1:1)')]);
console.log(stackless(new Error('outer', { cause: stackless(new RangeError('inner')) })));
