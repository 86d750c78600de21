// atob, btoa and structuredClone.
function errorOf(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

console.log(['', 'a', 'ab', 'abc', '\xff\xfe\x00 sea'].map(btoa), atob(' YW\nJjZA== '), atob('YQ'));
console.log(errorOf(() => btoa('한')), errorOf(() => atob('Y')), errorOf(() => atob('YQ=')));

const bytes = new Uint8Array([1, 2, 3]);
const original = { list: [1, , 2n], when: new Date(0), pattern: /a/gi, bytes, tail: bytes.subarray(1), text: Object('s') };
original.table = new Map([[original, new Set([original.list])]]);
const copy = structuredClone(original);
console.log(copy);
console.log(copy !== original, copy.table.get(copy).has(copy.list), copy.tail.buffer === copy.bytes.buffer, copy.bytes.buffer === bytes.buffer);
console.log(structuredClone(new RangeError('r')) instanceof RangeError, Object.keys(structuredClone(JSON.parse('{"__proto__":1}'))));
console.log(errorOf(() => structuredClone({ f() {} })), errorOf(() => structuredClone(Symbol())));
const moved = structuredClone({ bytes }, { transfer: [bytes.buffer] });
console.log(moved.bytes, bytes.length, errorOf(() => structuredClone(0, { transfer: [bytes.buffer] })));
