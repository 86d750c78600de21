// REQUIRES: llvm
// RUN: seafan --allow-natives-syntax --predictable --backend=llvm --verify-ir --print-ir %s | FileCheck %s

// A `for…of` over a generator allocates neither the generator nor a result, and calls nothing.
// CHECK-LABEL: graph @sumOfSquares
// CHECK-NOT:   {{Allocate|JSC|CallFunction}}
// CHECK:       {{^}}}
function* squares(count) {
  for (let i = 0; i < count; i++) yield i * i;
}
function sumOfSquares(count) {
  let sum = 0;
  for (const square of squares(count)) sum += square;
  return sum;
}
optimize(sumOfSquares, () => 5);

// With a generator from elsewhere there is still no result.
// CHECK-LABEL: graph @drain
// CHECK-NOT:   {{Allocate|CallFunction}}
// CHECK:       {{^}}}
function drain(items) {
  let sum = 0;
  for (const item of items) sum += item;
  return sum;
}
optimize(drain, () => squares(5));

// An async function makes its frame only on the path where it waits.
// CHECK-LABEL: graph @ask
// CHECK-NOT:   {{Allocate|CallFunction}}
// CHECK:       ResolvePromise
// CHECK:       Allocate<AsyncFunctionState
// CHECK:       "Await"
async function cached(key) {
  return key > 0 ? key : await key;
}
function ask(key) {
  return cached(key);
}
optimize(ask, () => 1);

// Entered in the middle, the loop allocates only on its way out.
// CHECK-LABEL: graph @walk osr_offset
// CHECK-NOT:   Allocate
// CHECK:       [[HEADER:B[0-9]+]]: Loop B{{[0-9]+}}, [[LATCH:B[0-9]+]]
// CHECK-NOT:   Allocate
// CHECK:       {{^}}[[LATCH]]:
// CHECK-NOT:   Allocate
// CHECK:       Goto [[HEADER]]
function walk() {
  let point = { x: 0.5, y: 1.5 };
  for (let i = 0; i < 100; i++) {
    point = { x: point.y, y: point.x + 1 };
    if (i === 5) %OptimizeOsr();
  }
  return point.x;
}
%PrepareFunctionForOptimization(walk);
walk();

function optimize(f, makeInput) {
  %PrepareFunctionForOptimization(f);
  for (let i = 0; i < 3; i++) f(makeInput());
  %OptimizeFunctionOnNextCall(f);
  f(makeInput());
}
