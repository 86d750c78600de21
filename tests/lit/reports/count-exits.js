// Ops that can deoptimize count as checks, whatever their names, and so do the shape tests of a polymorphic site.
// RUN: seafan --allow-natives-syntax --count-ops %s > %t.llvm && FileCheck %s < %t.llvm
// RUN: seafan --allow-natives-syntax --count-ops --backend=graph %s | diff %t.llvm -

function runOptimized(f, inputs) {
  for (const input of [...inputs, ...inputs]) f(input);
  %OptimizeFunctionOnNextCall(f);
  for (let i = 0; i < 100; i++) f(inputs[i % inputs.length]);
}
%NeverOptimizeFunction(runOptimized);

class Base {}
const objects = [...'abcdefgh'].map((name) => ({ [name]: 0, x: 1 }));
const [list, set] = [[], new Set()];
runOptimized((object) => object.x, objects);
runOptimized((object) => object.x, [{ x: 1 }, { y: 0, x: 1 }]);
runOptimized((object) => object instanceof Base, objects);
runOptimized((text) => text + '!', ['a']);
runOptimized((item) => list.push(item), [1]);
runOptimized((item) => set.add(item), [1]);

// CHECK:     checks
// CHECK-DAG: {{ }}100 CollectionSet
// CHECK-DAG: {{ }}100 EnsureCapacity
// CHECK-DAG: {{ }}100 HasPrototype
// CHECK-DAG: {{ }}100 HasShape
// CHECK-DAG: {{ }}100 LoadProperty
// CHECK-DAG: {{ }}100 StringConcat
// CHECK:     allocations
