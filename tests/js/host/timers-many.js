// flags: --predictable
// Timers of many delays, some cleared or refreshed, fire by delay and then in the order in which they were set.
let seed = 1;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

const live = new Map();
const fired = [];
for (let id = 0; id < 2000; id++) {
  const timer = { id, delay: 1 + random(300) };
  timer.handle = setTimeout(() => fired.push(id), timer.delay);
  live.set(id, timer);
  const other = live.get(random(id + 1));
  if (!other || random(3) === 0) continue;
  live.delete(other.id);
  if (random(2)) clearTimeout(other.handle);
  else live.set(other.id, other).get(other.id).handle.refresh();
}
const expected = [...live.values()].sort((a, b) => a.delay - b.delay).map(({ id }) => id);
process.on('exit', () => console.log(fired.length, fired.join() === expected.join()));
