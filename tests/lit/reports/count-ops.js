// RUN: seafan --allow-natives-syntax --count-ops %s > %t.llvm && FileCheck %s < %t.llvm
// RUN: seafan --allow-natives-syntax --count-ops --backend=graph %s | diff %t.llvm -
// RUN: seafan --allow-natives-syntax --count-ops=json %s | %python -m json.tool --compact | FileCheck %s --check-prefix=JSON

function opaque() {}
%NeverOptimizeFunction(opaque);

function pick(list, index) {
  opaque({ index });
  return list[index];
}
const list = [1, 2, 3];
pick(list, 0);
pick(list, 1);
%OptimizeFunctionOnNextCall(pick);
for (let i = 0; i < 100; i++) pick(list, i % 3);
pick(list, 7);

// The interpreted calls do not count, and the check that fails does.
// CHECK:     checks
// CHECK:     101 CheckBounds
// CHECK:     101 allocations
// CHECK:     101 calls
// CHECK:       1 deopts
// CHECK-NEXT:  1 out of bounds
// CHECK:     By site
// CHECK:     101 CheckBounds pick at {{.*}}count-ops.js:10:

// JSON: {"version":1,"checks":{"total":{{[0-9]+}},"kinds":{"CheckBounds":101,
// JSON-SAME: "deopts":{"total":1,"kinds":{"out of bounds":1}}
// JSON-SAME: {"category":"allocations","kind":"Allocate","count":101,"function":"pick","place":{"file":"{{[^"]*}}","line":9,
