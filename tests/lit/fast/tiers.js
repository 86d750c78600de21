// REQUIRES: llvm
// RUN: seafan --predictable --allow-natives-syntax --trace-opt --trace-deopt --llvm-budget=3000000 %s | FileCheck %s --implicit-check-not=deopt-eager

// What gets warm goes to the fast back end, and to LLVM when it stays hot. Leaving for that is no deoptimization.
// CHECK: made code for <JSFunction twice> (target TURBOFAN), backend: fast]
// CHECK: fast code: true true
// CHECK: made code for <JSFunction twice> (target TURBOFAN), backend: llvm]
// CHECK: fast code: false true
function twice(a, b) {
  return a + b + arguments.length;
}
function callUntil(isDone) {
  while (!isDone()) if (twice(1, 2, 3) !== 6) throw new Error('an exit lost the arguments');
  console.log('fast code:', %ActiveTierIsMaglev(twice), %ActiveTierIsTurbofan(twice));
}
%NeverOptimizeFunction(callUntil);
const isFast = () => %ActiveTierIsMaglev(twice);
const isLlvm = () => !%ActiveTierIsMaglev(twice);
%NeverOptimizeFunction(isFast);
%NeverOptimizeFunction(isLlvm);
callUntil(isFast);
callUntil(isLlvm);

// So does a loop that is entered once.
// CHECK: made code for <JSFunction sum> (target TURBOFAN) OSR, backend: fast]
// CHECK: made code for <JSFunction sum> (target TURBOFAN) OSR, backend: llvm]
// CHECK: 1500000
function sum() {
  let total = 0;
  for (let i = 0; i < 3e6; i++) total += i & 1;
  return total;
}
console.log(sum());

// CHECK: made code for <JSFunction asked> (target TURBOFAN), backend: fast]
// CHECK: {{push rbp|stp x29, x30}}
// CHECK: ret
function asked(a) {
  return a * 3;
}
%PrepareFunctionForOptimization(asked);
asked(1);
%OptimizeMaglevOnNextCall(asked);
asked(2);
%DisassembleFunction(asked);
