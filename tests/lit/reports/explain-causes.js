// One op can fail in several ways, and the finding tells which it was.
// RUN: seafan --allow-natives-syntax --predictable --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s
// RUN: seafan --allow-natives-syntax --predictable --backend=graph --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s

function surprise(f, usual, odd) {
  for (const values of [...usual, ...usual]) f(...values);
  %OptimizeFunctionOnNextCall(f);
  f(...usual[0]);
  f(...odd);
}

// CHECK: Integer arithmetic gave -0
surprise((a, b) => a * b, [[2, 3]], [0, -1]);
// CHECK: An integer was divided by zero
surprise((a, b) => a % b, [[7, 3]], [7, 0]);
// CHECK: An integer was divided by zero
surprise((a, b) => a / b, [[6, 3]], [7, 0]);
// CHECK: Integer arithmetic gave -0
surprise((a, b) => a / b, [[6, 3]], [0, -3]);

// CHECK:      Integer arithmetic went beyond 32 bits
// CHECK-NEXT: expected
// CHECK-NEXT: arrived: 4294967295
surprise((list, a) => list[a >>> 0], [[[1, 2], 1]], [[1, 2], -1]);

// CHECK:      A value had a type that this code had not seen
// CHECK-NEXT: expected: Object {x}
// CHECK-NEXT: arrived: 5
surprise((point) => point.x, [[{ x: 1 }]], [5]);

// CHECK:      An object arrived in a shape
// CHECK-NEXT: expected: Object {a, x}
// CHECK-NEXT: expected: Object {b, c, x}
// CHECK-NEXT: arrived: Object {d}
surprise((point) => point.x, [[{ a: 1, x: 1 }], [{ b: 1, c: 1, x: 1 }]], [{ d: 1 }]);

// CHECK:      in first
// CHECK:      expected: Object {width}, first made at {{.*}}.js:[[#@LINE+6]]:7
// CHECK-NEXT: arrived: Object {height, width}, first made at {{.*}}.js:[[#@LINE+6]]:7
const first = (box) => box.width;
// prettier-ignore
const choose = (flag) =>
  flag
    ? { width: 1 }
    : { height: 1, width: 1 };
surprise(first, [[choose(true)]], [choose(false)]);
