// Every multiplication is counted once, in the tier that ran it, and so is a jump that its test takes along.
// RUN: seafan --allow-natives-syntax --count-ops=%t.json %s && %python %S/Inputs/show_counts.py %t.json | FileCheck %s
// RUN: seafan --allow-natives-syntax --count-ops %s | FileCheck %s --check-prefix=TEXT

function scale(x) {
  return x < 0 ? 0 : x * 1.5;
}
function repeat(count) {
  for (let i = 0; i < count; i++) scale(i - 1);
}
%NeverOptimizeFunction(repeat);

repeat(5);
%CompileBaseline(scale);
repeat(7);
%OptimizeMaglevOnNextCall(scale);
repeat(11);

// CHECK-DAG: interpreter JumpIfFalse 6 5
// CHECK-DAG: interpreter Mul 6 4
// CHECK-DAG: baseline JumpIfFalse 6 7
// CHECK-DAG: baseline Mul 6 6
// CHECK-DAG: fast Branch 6 11
// CHECK-DAG: fast Float64Mul 6 10

// TEXT:      By tier
// TEXT-NEXT: interpreter ({{[0-9.]+}}%)
// TEXT:      baseline
// TEXT:      6 Mul
// TEXT:      fast
// TEXT:      10 Float64Mul
// TEXT:      By function
// TEXT:      {{[1-9][0-9]* +[1-9][0-9]* +[1-9][0-9]* +}}0 scale at {{.*}}count-tiers.js:5:1
