// Map and Set: which keys are equal, and what iterators see while the table changes under them.
const half = 0.5;
const keys = [1, half * 2, 0, -0, NaN, 0 / 0, 1e300, 1e299 * 10, 'ab', 'a'.concat('b'), 10n ** 30n, 10n ** 30n, '1', null];
console.log([...new Set(keys)].map((key) => `${typeof key} ${Object.is(key, -0) ? '-0' : key}`).join());

const map = new Map(Array.from({ length: 100 }, (_, i) => [i, i * i]));
const iterator = map.keys();
for (let i = 0; i < 50; i++) iterator.next();
for (let i = 0; i < 100; i++) if (i % 20 !== 0) map.delete(i);
map.set('new', 1).set(60, 'kept in place');
console.log([...iterator].join(), map.size, map.get(60), map.get(61), map.has(80));

const beforeClear = map.entries();
beforeClear.next();
map.clear();
map.set('after', 2);
console.log(JSON.stringify([...beforeClear]));
map.set('late', 3);
console.log(beforeClear.next().done);

const growing = new Set([1]);
growing.forEach((value, again, set) => value < 200 && set.add(again + 1).delete(value));
console.log([...growing].join());

const recent = new Map();
for (let i = 0; i < 20000; i++) {
  const key = `k${(i * i) % 1009}`;
  recent.delete(key);
  recent.set(key, i);
  if (recent.size > 300) recent.delete(recent.keys().next().value);
}
console.log(recent.size, [...recent].slice(-2).join(' '));

const owner = {};
const weak = new WeakMap([[owner, 1]]);
console.log(weak.get(owner), weak.has({}), weak.get(1), weak.delete(owner), weak.has(owner), new WeakRef(owner).deref() === owner);
for (const misuse of [() => weak.set(1, 1), () => new WeakSet(['a']), () => Map(), () => new Map([1]), () => map.get.call(growing)]) {
  try {
    misuse();
  } catch (error) {
    console.log(String(error));
  }
}
