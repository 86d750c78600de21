// RUN: seafan --always-opt --max-compile-work=1 --explain %s | FileCheck %s -DWHY='exceeded its work budget'
// RUN: seafan --always-opt --max-optimized-bytecode-size=1 --explain %s | FileCheck %s -DWHY='bytecode is larger'
// RUN: seafan --always-opt --max-compile-work=1 --explain=json %s | grep -c '"kind": "dropped"' | grep -x 1

// CHECK:      == Functions that the optimizer gave up on
// CHECK-NEXT: add at {{.*}}explain-refusals.js:[[#@LINE+1]]:1: {{.*}}[[WHY]]
function add(a, b) {
  return a + b;
}
for (let i = 0; i < 5; i++) add(i, 1);
