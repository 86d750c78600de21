// flags: --expose-gc
// modes: default no-opt
// Marking and flattening use no recursion, whatever the links are made of.
const DEPTH = 300000;
const links = {
  objects: [(next) => ({ next }), (node) => node.next],
  arrays: [(next) => [next], (node) => node[0]],
  closures: [(next) => () => next, (node) => node()],
};
for (const [name, [link, follow]] of Object.entries(links)) {
  let head = null;
  for (let i = 0; i < DEPTH; i++) head = link(head);
  gc();
  let length = 0;
  for (; head; head = follow(head)) length++;
  console.log(name, length);
}

let left = '';
let right = '';
for (let i = 0; i < DEPTH; i++) {
  left += i % 10;
  right = (i % 10) + right;
}
gc();
console.log('ropes', left.slice(-5), right.slice(0, 5));

const table = new WeakMap();
const first = {};
for (let i = 0, key = first; i < DEPTH; i++) table.set(key, (key = {}));
gc();
let length = 0;
for (let key = first; (key = table.get(key)); ) length++;
console.log('ephemerons', length);
