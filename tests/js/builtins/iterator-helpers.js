// Iterator helpers: their values, what they read, and when they close what they read from.
let log;
function counter(limit = Infinity) {
  let count = 0;
  log = [];
  return {
    __proto__: Iterator.prototype,
    next: () => ({ done: count >= limit, get value() { log.push(count); return count; }, step: ++count }),
    return: () => (log.push('closed'), {}),
  };
}
function logged(action) {
  try {
    return `${action()} | ${log}`;
  } catch (error) {
    return `${error.name} | ${log}`;
  }
}
const fail = () => null.x;
const cases = [
  () => [1, 2, 3, 4, 5, 6].values().filter((x) => x % 2).map((x, i) => x * 10 + i).toArray(),
  () => new Set('abc').values().flatMap((x) => [x, x + x]).drop(1).take(4).reduce((text, x) => `${text} ${x}`),
  () => [...Iterator.concat([1], new Map([[2, 3]]), [], [4].values().map(String))],
  () => Iterator.from('a😀').map((x) => x.length).toArray(),
  () => Iterator.from({ next: () => ({ value: 1 }) }).take(2).toArray(),
  () => logged(() => counter().drop(2).take(2).toArray()),
  () => logged(() => counter(2).take(5).toArray()),
  () => logged(() => counter().map((x) => x).find((x) => x > 1)),
  () => logged(() => [counter(2).every(Boolean), counter(2).some(isNaN)]),
  () => logged(() => counter().filter(Boolean).map(fail).map(String).next()),
  () => logged(() => counter().flatMap(String).next()),
  () => logged(() => counter().forEach(fail)),
  () => logged(() => counter().take(-1)),
  () => logged(() => counter().map(1)),
  () => {
    const helper = counter().map(() => helper.next());
    return logged(() => helper.next()) + helper.next().done;
  },
  () => {
    // A helper and the iterator under it share one position, however they take turns.
    const array = [1, 2, , 4, 5, 6];
    const values = array.values();
    const first = values.map((x) => `a${x}`);
    const seen = [first.next(), values.next(), first.next()];
    const second = values.map((x) => `b${x}`);
    array.push(7.5);
    seen.push(second.next(), first.next(), second.next(), values.next(), second.next());
    array.push(8);
    return [...seen, first.next(), values.next()].map(({ value, done }) => (done ? 'done' : value)).join();
  },
  () => {
    const values = [1, 2, 3, 4, 5].values();
    return values.map((x) => x + ':' + values.next().value).toArray();
  },
  () => {
    const helper = [1, 2].values().map((x) => x);
    helper.next = () => ({ value: 'own' });
    return helper.take(1).toArray();
  },
  () => {
    const total = (items) => items.values().filter((x) => x > 1).map((x) => x * 2).reduce((sum, x) => sum + x, 0);
    let sum = 0;
    for (let i = 0; i < 6; i++) sum += total([1, 2, 3, i]);
    return [sum, total([2.5]), total(new Set([4])), total(Int8Array.of(5)), total(['6'])];
  },
  () => new Iterator(),
];
for (const compute of cases) {
  try {
    console.log(compute());
  } catch (error) {
    console.log(String(error));
  }
}
