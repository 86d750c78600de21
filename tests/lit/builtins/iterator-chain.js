// A chain of iterator helpers over an array becomes one loop, with its callbacks inlined.
// RUN: seafan --predictable --always-opt --trace-turbo-inlining %s | FileCheck %s
// CHECK-DAG: Inlining isOdd into Iterator.prototype.reduce
// CHECK-DAG: Inlining triple into Iterator.prototype.reduce
// CHECK-DAG: Inlining add into Iterator.prototype.reduce
// CHECK-DAG: Inlining stepArray into Iterator.prototype.reduce
// CHECK: total 7500
const isOdd = (x) => x & 1;
const triple = (x) => x * 3;
const add = (sum, x) => sum + x;
const numbers = Array.from({ length: 100 }, (_, i) => i);
// The same helpers with other callbacks elsewhere make no difference.
new Set('ab').values().filter(Boolean).map(String).reduce(Math.max);
console.log('total', numbers.values().filter(isOdd).map(triple).reduce(add, 0));
