// RUN: seafan --allow-natives-syntax --predictable --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s
// RUN: seafan --allow-natives-syntax --predictable --backend=graph --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s

function optimize(f, ...values) {
  f(...values);
  f(...values);
  %OptimizeFunctionOnNextCall(f);
  f(...values);
}

// The repeated one comes first, though it is not the first to happen.
// CHECK:      1. Deoptimization in getX at {{.*}}explain-deopts.js:[[#@LINE+9]]:12, 2 times
// CHECK-NEXT:   |   return p.x;
// CHECK-NEXT:   |            ^
// CHECK-NEXT:   An object arrived in a shape that this code had not seen.
// CHECK-NEXT:   - expected: Object {x, y}, first made at {{.*}}explain-deopts.js:[[#@LINE+21]]:
// CHECK:        - arrived: Object {y, x}, first made at {{.*}}explain-deopts.js:[[#@LINE+21]]:
// CHECK:        - arrived: Object {x}
// CHECK:        What to change: These objects have the same properties in different orders.
function getX(p) {
  return p.x;
}

// CHECK:      in add
// CHECK:        Integer arithmetic went beyond 32 bits.
// CHECK:        - arrived: the operands 2000000000 and 2000000001
function add(a, b) {
  return a + b;
}

optimize(add, 1, 2);
add(2000000000, 2000000001);

// CHECK:      in twice
// CHECK:        - expected: an integer that fits in 32 bits
// CHECK-NEXT:   - arrived: the string "21"
optimize(getX, { x: 1, y: 2 });
getX({ y: 2, x: 1 });
optimize(getX, { y: 2, x: 1 });
getX({ x: 1 });

function twice(n) {
  return n * 2;
}
optimize(twice, 1);
twice('21');

// CHECK:      Warm-up exit in rarely
// CHECK:        This code ran for the first time after its function was optimized.
// CHECK:      in guarded
// CHECK:        Particular to Seafan: V8 compiles a `catch` block before it has run.
function rarely(isRare, n) {
  return isRare ? n - 1 : n;
}
optimize(rarely, false, 1);
rarely(true, 1);

function failIf(must) {
  if (must) throw new Error('failed');
}
%NeverOptimizeFunction(failIf);
function guarded(must) {
  try {
    failIf(must);
  } catch {
    return 1;
  }
}
optimize(guarded, false);
guarded(true);
