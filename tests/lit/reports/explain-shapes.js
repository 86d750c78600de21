// Shapes that have the same words are told apart.
// RUN: seafan --no-opt --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s

// CHECK:      in sizeOf
// CHECK:        This access sees 20 shapes
// CHECK:        - what differs: only some have k0, {{.*}}; their ways part at {{.*}}explain-shapes.js:[[#@LINE+4]]:
const sizeOf = (box) => box.size;
for (let i = 0; i < 20; i++) {
  const box = {};
  box['k' + i] = true;
  box.size = i;
  sizeOf(box);
}

// CHECK:      in ofClasses
// CHECK:        - what differs: their prototypes, as when a class is defined more than once
const ofClasses = (point) => point.x;
const makePoint = () =>
  new (class Point {
    x = 1;
  })();
[makePoint(), makePoint()].forEach(ofClasses);

// CHECK:      in ofFrozen
// CHECK:        - what differs: only some are frozen
const ofFrozen = (cell) => cell.a;
[{ a: 1 }, Object.freeze({ a: 1 })].forEach(ofFrozen);

// CHECK:      in ofGetter
// CHECK:        - what differs: only in some, b has a getter or setter
const ofGetter = (cell) => cell.b;
[{ b: 1 }, Object.defineProperty({ b: 1 }, 'b', { get: () => 1 })].forEach(ofGetter);

// CHECK:      in ofLong
// CHECK:        - what differs: the order: one has h where another has i
const ofLong = (row) => row.a;
const makeRow = (keys) => Object.fromEntries([...keys].map((key) => [key, 0]));
[makeRow('abcdefghijklmnop'), makeRow('abcdefgihjklmnop')].forEach(ofLong);
