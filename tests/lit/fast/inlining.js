// Outside loops, fast code inlines only small functions.
//
// RUN: seafan --allow-natives-syntax --backend=fast --trace-turbo-inlining %s | FileCheck %s
// CHECK: Inlining small into once
// CHECK: Not inlining medium into once {{.*}}: fast code inlines little outside loops
// CHECK: 109
// CHECK: Inlining medium into often
// CHECK: 106
//
// The small calls of a loop have more room than the others.
// RUN: seafan --allow-natives-syntax --backend=fast --trace-turbo-inlining --max-maglev-inlined-bytecode-size-cumulative=8 %s \
// RUN:   | FileCheck %s --check-prefix=TIGHT
// TIGHT: Not inlining medium into often {{.*}}: the graph is too large
// TIGHT-COUNT-3: Inlining small into thrice
// TIGHT: 35

function small(a) {
  return a + 1;
}
function medium(a) {
  return ((a * 3 + 1) * (a - 2) + (a >> 1) * (a & 7) - (a | 3) * (a ^ 5) + (a % 9) * (a + 4)) | 0;
}
function once(a) {
  return small(a) + medium(a);
}
function often(a) {
  for (let i = 0; i < 10; i++) a = medium(a) & 255;
  return a;
}
function thrice(a) {
  for (let i = 0; i < 10; i++) a = small(small(small(a)));
  return a;
}
for (const f of [once, often, thrice]) {
  %PrepareFunctionForOptimization(f);
  for (let i = 1; i < 40; i++) f(i);
  %OptimizeFunctionOnNextCall(f);
  console.log(f(5));
}
