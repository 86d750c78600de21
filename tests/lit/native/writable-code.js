// Baseline code, optimized code and patterns are never writable and executable at once. The first command shows that the check works.
//
// REQUIRES: llvm
// DEFINE: %{guard} = %python %S/Inputs/forbid_writable_code.py
// RUN: not --crash %{guard} %python -c 'import mmap; mmap.mmap(-1, 4096, prot=7)'
// RUN: %{guard} seafan --allow-natives-syntax --always-sparkplug %s | FileCheck %s
// CHECK: 40 optimized, sum 780, digits 780

let optimized = 0;
let sum = 0;
for (let i = 0; i < 40; i++) {
  const add = new Function('a', `return a + ${i};`);
  add(1);
  add(2);
  %OptimizeFunctionOnNextCall(add);
  sum = add(sum);
  optimized += %ActiveTierIsTurbofan(add);
  add('deoptimize');
  if (i % 8 === 0) %CollectGarbage(0);
}
console.log(`${optimized} optimized, sum ${sum}, digits ${/(?:\d|x)+$/.exec(`is ${sum}`)}`);
