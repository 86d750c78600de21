// The built-in iterators as ops, while what they walk changes under them.
function walker() {
  return new Function('items', 'change', 'const seen = []; for (const item of items) change(seen.push(item)); return JSON.stringify(seen)');
}
const numbers = (count) => Array.from({ length: count }, (_, i) => i);
const makeMap = () => new Map(numbers(6).map((i) => [i, `v${i}`]));
const changes = [
  () => {},
  (table, step) => table.delete(step),
  (table, step) => step === 2 && table.clear(),
  (table, step) => step < 3 && numbers(12).forEach((i) => (table.add ?? table.set).call(table, step * 20 + i, i)),
  (table, step) => step === 3 && numbers(5).forEach((i) => table.delete(i)),
];
for (const make of [makeMap, () => new Set(numbers(6))]) {
  const walk = walker();
  for (const change of changes) {
    for (const method of ['keys', 'values', 'entries']) {
      const table = make();
      console.log(walk(table[method](), (step) => change(table, step)), table.size);
    }
    const table = make();
    const seen = [];
    table.forEach((value, key, whole) => change(whole, seen.push(`${key}:${value}`)));
    console.log(seen.join());
  }
}

const walkText = walker();
for (const text of ['abc', 'abc', '', 'é'.repeat(9) + 'x'.repeat(9), 'a€', '😀\ud83d!\ude00', 'abc'])
  console.log(walkText(text, () => {}));

const walkArray = walker();
const lists = () => [[1, 2, 3], [0.5, , 2], ['a', {}], new Int16Array([4, -5]), { length: 2, get 0() { return 'got'; } }];
for (const method of ['keys', 'values', 'entries']) {
  for (const list of lists()) console.log(walkArray(Array.prototype[method].call(list), () => {}));
  const growing = [1, 2];
  console.log(walkArray(growing[method](), (step) => step < 3 && growing.push(step / 2)));
}

// A result that the program keeps is a real object, and an iterator stays done.
const step = (iterator) => iterator.next();
const set = new Set([1, 2]);
const iterator = set.values();
const results = [step(iterator), step(iterator), step(iterator), set.add(3).size, step(iterator)];
console.log(results, results[0] !== results[1]);
try {
  step({ next: iterator.next });
} catch (error) {
  console.log(error.name);
}

const key = {};
const weak = new WeakMap([[key, undefined], [set, 1]]);
const find = (map, wanted) => [WeakMap.prototype.get.call(map, wanted), map.has(wanted)];
console.log([key, set, {}, 1, 'a', null].map((wanted) => find(weak, wanted)).join(' '));
try {
  find(new Map(), key);
} catch (error) {
  console.log(error.name);
}
