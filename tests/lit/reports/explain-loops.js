// RUN: seafan --allow-natives-syntax --predictable --backend=graph --explain %s | FileCheck %s

function opaque(n) {
  return n;
}
%NeverOptimizeFunction(opaque);

function work(list, order, mixed, kept) {
  for (let i = 0; i < order.length; i++) {
    kept.sum = mixed[i] * 2;
    opaque(i);
    kept.last = { i };
    const gone = { i };
    kept.item = list[order[gone.i]];
  }
}
const call = () => work([1, 2], [1, 0], [1, '2'], { sum: 0, last: null, item: 0 });
call();
call();
%OptimizeFunctionOnNextCall(work);
call();

// CHECK:     == Slow operations left in hot loops
// CHECK:       |     kept.sum = mixed[i] * 2;
// CHECK:     == Calls left in hot loops
// CHECK:       |     opaque(i);
// CHECK:       did not inline opaque
// CHECK:     == Allocations left in hot loops
// CHECK:       |     kept.last = { i };
// CHECK:       it is stored in an object
// CHECK-NOT:   const gone
// CHECK:     == Checks left in hot loops
// CHECK:       |     kept.item = list[order[gone.i]];
// CHECK:       bounds check, column 21: the index may be negative
