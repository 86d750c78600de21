// REQUIRES: llvm
// RUN: seafan --predictable --explain=%t.json %s
// RUN: %python -m json.tool --compact %t.json | FileCheck %s

// CHECK: {"version":1,"program":"{{[^"]*}}explain-json.js",
// CHECK-SAME: "functions":[{"name":"spin","place":{"file":"{{[^"]*}}","line":[[#@LINE+4]],
// CHECK-SAME: "samples":{"interpreter":{{[0-9]+}},"baseline":{{[0-9]+}},"optimized":{{[1-9]}}
// CHECK-SAME: "events":[{"kind":"baseline",{{[^]]*}}{"kind":"compiling",{{[^]]*}}{"kind":"installed",
// CHECK-SAME: "compilations":[{"id":0,"name":"spin","osr":true,"passes":[{"name":"lift",{{.*}}"codeBytes":{{[1-9]}}
function spin() {
  let x = 1;
  for (let i = 0; i < 1e8; i++) x = (Math.imul(x, 31) + i) ^ (x >> 3);
  return x;
}
print(spin());
