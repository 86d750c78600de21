// flags: --max-old-space-size=48
// modes: default no-opt
// Typed arrays are compared in place: a key for each element would not fit in this heap.
const { isDeepStrictEqual } = require('util');
const [ours, theirs] = [new Uint8Array(5e6), new Uint8Array(5e6)];
console.log(isDeepStrictEqual(ours, theirs));
theirs[theirs.length - 1] = 1;
console.log(isDeepStrictEqual(ours, theirs));
