// A store that overwrites a prototype's property is seen through every object that inherits it.
class Base {
  static count = 0;
  static last = { name: 'first' };
}
class Derived extends Base {}
const shared = { method: () => 0 };
const heir = Object.create(shared);

const read = () => `${Derived.count} ${Derived.last.name} ${heir.method()}`;
function write(i, isDue) {
  if (!isDue) return;
  Base.count += i % 7 ? 1 : 0.5;
  Base.last = { name: `n${i}` };
  shared.method = () => i;
}
for (let i = 0; i < 60; i++) {
  write(i, i >= 20);
  const seen = read();
  if (i % 10 === 0) console.log(seen);
  if (i === 40) Object.defineProperty(shared, 'method', { writable: false });
}

// Restoring a method that the engine watches does not hide the next change of it.
const iterators = Object.getPrototypeOf([].values());
const { next } = iterators;
const replaceNext = (method) => (iterators.next = method);
for (let i = 0; i < 30; i++) replaceNext(next);
replaceNext(() => ({ done: true }));
const emptied = [...[1, 2, 3]].length;
replaceNext(next);
console.log(emptied);
