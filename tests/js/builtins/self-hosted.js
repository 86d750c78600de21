// Builtins written in JavaScript look native, and do not depend on what a program replaces.
const { forEach, map, sort } = Array.prototype;
console.log(String(map), map.name, map.length, 'prototype' in map, Object.getOwnPropertyNames(forEach).join());
try {
  Reflect.construct(map, []);
} catch (error) {
  console.log(error.name);
}

const log = console.log.bind(console);
const saved = [Array, Function.prototype.call, Array.prototype.push, Symbol];
const { from } = Array;
globalThis.Array = Function.prototype.call = Array.prototype.push = globalThis.Symbol = null;
const results = [
  [3, 1, 2].map((x) => x * 2).filter((x) => x > 2).sort((a, b) => a - b),
  from(new Set('abc'), (letter, i) => letter + i),
  [[1, [2]], 3].flatMap((x) => x).flat(),
];
[globalThis.Array, Function.prototype.call, saved[0].prototype.push, globalThis.Symbol] = saved;
log(JSON.stringify(results));

// Sorting is stable at every length, and survives a comparator that throws.
let seed = 1;
for (const length of [0, 1, 5, 6, 7, 12, 13, 100, 1000]) {
  const items = Array.from({ length }, (_, i) => ({ key: (seed = (seed * 75 + 74) % 65537) % 7, i }));
  items.sort((a, b) => a.key - b.key);
  log(length, items.every((item, i) => i === 0 || (items[i - 1].key - item.key || items[i - 1].i - item.i) < 0));
}
const untouched = [3, 2, 1];
try {
  untouched.sort(() => Symbol());
} catch (error) {
  log(error.name, untouched.join());
}
log(JSON.stringify(sort.call({ 0: 'b', 2: undefined, 3: 'a', length: 5 })), [10, 9, 1].sort().join());
log(new Float64Array([NaN, 0, -0, -1]).sort().map((x) => 1 / x).join());
log([1, 2, 3].reduce((a, b) => a + b, undefined), [, 2, 3].reduceRight((a, b) => `${a}${b}`));

class Stack extends Array {}
log(Stack.of(1, 2).map(String) instanceof Stack, Stack.from([1]).filter(Boolean) instanceof Stack);
