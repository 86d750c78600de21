// RUN: seafan --no-opt --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s

// CHECK:      Megamorphic access in idOf at {{.*}}explain-sites.js:[[#@LINE+5]]:
// CHECK:        This access sees 5 shapes
// CHECK-NEXT:   - saw: Object {id, a}, first made at {{.*}}explain-sites.js:[[#@LINE+5]]:
// CHECK:        - saw: Object {id, e}
function idOf(item) {
  return item.id;
}
[{ id: 1, a: 0 }, { id: 1, b: 0 }, { id: 1, c: 0 }, { id: 1, d: 0 }, { id: 1, e: 0 }].forEach(idOf);

// CHECK:      Polymorphic access in widthOf
// CHECK:        This access sees 2 shapes
// CHECK:        What to change: These objects have the same properties in different orders.
function widthOf(box) {
  return box.width;
}
[{ width: 1, height: 2 }, { height: 2, width: 1 }].forEach(widthOf);

// CHECK:      in firstOf
// CHECK:        - saw: an array of small integers
// CHECK-NEXT:   - saw: an array of floating-point numbers
function firstOf(list) {
  return list[0];
}
[[1], [1.5]].forEach(firstOf);

// CHECK:      in keyOf
// CHECK:        What to change: Some of these objects have had more properties added.
function keyOf(entry) {
  return entry.key;
}
const entry = { key: 1 };
keyOf(entry);
entry.value = 2;
keyOf(entry);

// CHECK-NOT: in nameOf
function nameOf(item) {
  return item.name;
}
[{ name: 'a' }, { name: 'b' }].forEach(nameOf);
