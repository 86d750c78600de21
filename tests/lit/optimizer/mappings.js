// Compiled functions share mappings, of which a process may have only vm.max_map_count.
// REQUIRES: llvm
// UNSUPPORTED: sanitizer
// RUN: seafan --allow-natives-syntax %s | FileCheck %s
// CHECK: shared

const mappings = () => require("fs").readFileSync("/proc/self/maps", "utf8").split("\n").length;
const before = mappings(), kept = [];
for (let i = 0; i < 400; i++) {
  const scale = new Function("x", `return x * ${i + 0.5};`);
  %PrepareFunctionForOptimization(scale);
  scale(1.5);
  %OptimizeFunctionOnNextCall(scale);
  kept.push([scale, scale(2.5)]);
}
console.log(mappings() - before < kept.length / 4 ? "shared" : `${mappings() - before} more mappings`);
