// RUN: seafan --allow-natives-syntax --predictable --backend=graph --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s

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

// CHECK:     Slow operation in work
// CHECK:       |     kept.sum = mixed[i] * 2;
// CHECK:     Call in work
// CHECK:       |     opaque(i);
// CHECK:       did not inline opaque
// CHECK:     Allocation kept in work
// CHECK:       |     kept.last = { i };
// CHECK:       it is stored in an object
// CHECK-NOT:   const gone
// CHECK:     Checks in work
// CHECK:       |     kept.item = list[order[gone.i]];
// CHECK:       bounds check, column 21: the index may be negative
