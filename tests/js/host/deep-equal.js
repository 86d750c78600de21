// modes: default no-opt baseline graph
// Each line: strict and loose deep equality, in both directions.
const assert = require('assert');
const { isDeepStrictEqual } = require('util');

function isDeepEqual(a, b) {
  try {
    assert.deepEqual(a, b);
    return true;
  } catch (error) {
    if (error.code !== 'ERR_ASSERTION') throw error;
    return false;
  }
}

const loop = (length) => {
  const links = Array.from({ length }, () => ({}));
  links.forEach((link, index) => (link.next = links[(index + 1) % length]));
  return links[0];
};
const set = (...items) => new Set(items);
const map = (...entries) => new Map(entries);
const having = Object.assign;
const sparse = (index, value) => having([], { [index]: value });
const [key, symbol] = [{}, Symbol()];
const argumentsOf = function () { return arguments; };
class Lying extends Map {
  get size() { return 1; }
  get() { return 0; }
}

const pairs = {
  zeros: [0, -0],
  nans: [[NaN], [NaN]],
  nothing: [[null], [undefined]],
  'text and number': [{ a: 1 }, { a: '1' }],
  'object and primitive': [[1], 1],
  functions: [() => {}, () => {}],
  'hole and undefined': [[, 1], [undefined, 1]],
  'hole at the end': [[1, ,], [1, undefined]],
  'after a hole': [[, 1, 2], [, 1, 3]],
  sparse: [sparse(4e9, 1), sparse(4e9, 1)],
  'sparse, different': [sparse(4e9, 1), sparse(4e9, 2)],
  'array with a property': [having([1], { a: 1 }), [1]],
  'array and object': [[], {}],
  'index keys': [{ 0: 1 }, { 0: 2 }],
  'undefined and absent': [{ a: undefined }, { b: undefined }],
  'hidden property': [Object.defineProperty({ b: 1 }, 'a', { value: 1 }), { a: 1 }],
  symbols: [{ [symbol]: 1 }, { [symbol]: 2 }],
  prototypes: [Object.create(null), {}],
  arguments: [argumentsOf(1), argumentsOf(2)],
  cycles: [loop(1), loop(2)],
  'cycle and chain': [loop(1), { next: { next: {} } }],
  dates: [new Date(0), new Date(1)],
  'invalid dates': [new Date(NaN), new Date(NaN)],
  'date with its own getTime': [0, 1].map((time) => Object.defineProperty(new Date(time), 'getTime', { value: () => 0 })),
  'false date': [Object.create(Date.prototype), new Date(0)],
  patterns: [/a/g, having(/a/g, { lastIndex: 1 })],
  messages: [new Error('a'), new Error('b')],
  causes: [new Error('a', { cause: 1 }), new Error('a', { cause: '1' })],
  aggregates: [new AggregateError([1]), new AggregateError([2])],
  'error with a code': [having(new Error('a'), { code: 1 }), new Error('a')],
  boxes: [Object(0), Object(-0)],
  'boxed text': [Object('ab'), having(Object('ab'), { 5: 1 })],
  bytes: [Uint8Array.of(1, 2), Uint8Array.of(1, 3)],
  'bytes at an offset': [Uint8Array.of(0, 1, 2).subarray(1), Uint8Array.of(1, 2)],
  'longer bytes': [new Uint8Array(2), new Uint8Array(3)],
  'bytes with a property': [having(new Uint8Array(1), { a: 1 }), new Uint8Array(1)],
  'kinds of typed array': [new Uint8Array(1), new Int8Array(1)],
  'last byte of wide elements': [Uint32Array.of(0, 0), Uint32Array.of(0, 2 ** 31)],
  'float NaN': [Float64Array.of(NaN), Float64Array.of(NaN)],
  'float zeros': [Float32Array.of(0), Float32Array.of(-0)],
  'Buffer and bytes': [Buffer.of(1), Uint8Array.of(1)],
  buffers: [Uint8Array.of(1).buffer, Uint8Array.of(2).buffer],
  views: [new DataView(Uint8Array.of(1, 2).buffer, 1), new DataView(Uint8Array.of(2).buffer)],
  'loose members': [set(1, '2'), set('1', 2)],
  'member used twice': [set(1, '1'), set(1, 2)],
  'shuffled members': [set([1], [2], [3], [4], [5]), set([3], [5], [1], [4], [2])],
  'object used twice': [set([1], [1], [2]), set([1], [2], [2])],
  'shared member': [set(key, { a: 1 }), set(key, {})],
  'loose keys': [map([1, 'a'], ['1', 'b']), map([1, 'b'], ['1', 'a'])],
  'undefined values': [map([1, undefined]), map([2, undefined])],
  'shared key': [map([key, 1], [{}, 2]), map([key, 2], [{}, 1])],
  'map with a property': [having(map(), { a: 1 }), map()],
  'map subclass': [new Lying([[1, 1]]), new Lying([[1, 2]])],
  'proxy of an array': [new Proxy([1], {}), [1]],
  'proxy of another array': [new Proxy([1], {}), [2]],
  'proxy of a map': [new Proxy(map(), {}), map()],
};
for (const [name, [a, b]] of Object.entries(pairs)) {
  console.log(name, isDeepStrictEqual(a, b), isDeepStrictEqual(b, a), isDeepEqual(a, b), isDeepEqual(b, a));
}

// Members in the same order are each read a few times, however many there are.
let reads = 0;
const members = () => Array.from({ length: 200 }, (_, index) => ({ get index() { return reads++, index; } }));
console.log(isDeepStrictEqual(new Set(members()), new Set(members())), reads <= 2 * 200);
