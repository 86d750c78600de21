// RUN: seafan --print-shapes %s | FileCheck %s

const first = { a: 1, b: 2 };
const second = { a: 1, c: 'x' };
Object.freeze(second);
first.b = 0.5;
// Shapes that have died are shown too.
({ only: 1 }).gone = 1;

// CHECK:      Object: 2 in-object slots, HOLEY_ELEMENTS
// CHECK-NEXT: +a (const smi, in-object @24) at {{.*}}print-shapes.js:3:15 const first = { a: 1, b: 2 };
// CHECK-NEXT: ├─ Shape#{{[0-9]+}} +b (const smi, in-object @32) [deprecated] at {{.*}}.js:3:
// CHECK-NEXT: ├─ Shape#{{[0-9]+}} +c (const heap object, in-object @32) at {{.*}}.js:4:
// CHECK-NEXT: │ Shape#{{[0-9]+}} freeze at {{.*}}.js:5:{{[0-9]+}} Object.freeze(second);
// CHECK-NEXT: └─ Shape#{{[0-9]+}} +b (double, in-object @32) at {{.*}}.js:6:
// CHECK:      Object: 1 in-object slots
// CHECK:      +gone (const smi, overflow @8)
