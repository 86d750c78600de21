// RUN: seafan --always-opt --max-compile-work=1 --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s -DWHY='exceeded its work budget'
// RUN: seafan --always-opt --max-optimized-bytecode-size=1 --cpu-prof-interval=2000000000 --explain=all %s | FileCheck %s -DWHY='bytecode is larger'
// RUN: seafan --always-opt --max-compile-work=1 --explain=json %s | grep -c '"kind": "dropped"' | grep -x 1

// CHECK:      Not optimized in add at {{.*}}explain-refusals.js:[[#@LINE+2]]:1
// CHECK:      why: {{.*}}[[WHY]]
function add(a, b) {
  return a + b;
}
for (let i = 0; i < 5; i++) add(i, 1);
