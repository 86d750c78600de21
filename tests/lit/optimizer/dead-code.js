// REQUIRES: llvm
// RUN: seafan --allow-natives-syntax --expose-gc --no-sparkplug %s | FileCheck %s

// The machine code of functions that have died goes back to the system.
// CHECK: grew: true
// CHECK: freed: true
function executableBytes() {
  const maps = require('fs').readFileSync('/proc/self/maps', 'utf8');
  const anonymous = [...maps.matchAll(/^(\w+)-(\w+) r-xp \w+ 00:00 0 *$/gm)];
  return anonymous.reduce((sum, [, begin, end]) => sum + parseInt(end, 16) - parseInt(begin, 16), 0);
}

function compiled(number) {
  const f = new Function('x', `return x + ${number}`);
  %PrepareFunctionForOptimization(f);
  f(1);
  %OptimizeFunctionOnNextCall(f);
  f(1);
  return f;
}

const functions = Array.from({ length: 100 }, (_, i) => compiled(i));
const peak = executableBytes();
console.log('grew:', peak >= functions.length * 4096);
functions.fill(null);
gc();
console.log('freed:', executableBytes() < peak / 4);
