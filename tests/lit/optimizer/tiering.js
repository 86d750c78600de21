// RUN: seafan --predictable --trace-opt --trace-deopt %s | FileCheck %s
// RUN: seafan --predictable --trace-opt --trace-deopt --backend=graph %s | FileCheck %s
// RUN: seafan --no-opt --trace-opt %s | FileCheck %s --check-prefix=OFF --implicit-check-not=compiling
// RUN: seafan --predictable --trace-opt --max-optimized-bytecode-size=4 %s | FileCheck %s --check-prefix=LARGE --implicit-check-not=compiling

// OFF: total 4500004500000
// LARGE: [disabled optimization for <JSFunction total>, reason: its bytecode is larger than --max-optimized-bytecode-size]

// A loop is replaced while it runs, and leaves without a deoptimization.
// CHECK:     [completed optimizing <JSFunction total> (target TURBOFAN) OSR]
// CHECK-NOT: reason: {{.*}}deoptimizing <JSFunction total>{{.*}}overflow
// CHECK:     total 4500004500000
function total(count) {
  let sum = 0;
  for (let i = 0.5; i < count; i++) sum += i + 1.5;
  return sum;
}
console.log('total', total(3e6));

// An exit names the inlined function whose guess failed, and the same guess is not made twice.
// CHECK:     [completed optimizing <JSFunction outer> (target TURBOFAN)]
// CHECK:     deopt-eager, reason: wrong map): begin. deoptimizing <JSFunction outer>{{.*}} in <JSFunction inner> at {{.*}}tiering.js:[[#@LINE+2]]:
// CHECK-NOT: wrong map): begin. deoptimizing <JSFunction outer>
const inner = (o) => o.x;
function outer(o) {
  return inner(o) + Math.abs(o.x) + Math.abs(o.x + 1) + Math.abs(o.x + 2);
}
const call = new Function('f', 'o', 'for (let i = 0; i < 1e5; i++) Reflect.apply(f, null, [o]);');
call(outer, { x: 1 });
call(outer, { y: 1, x: 1 });
call(outer, { x: 1 });

// CHECK: revoking
// CHECK: [marking dependent code <JSFunction outer> {{.*}}for deoptimization
console.log('revoking');
Math.abs = () => 0;
