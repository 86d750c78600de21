// A sum that is only truncated loses its overflow check, but not if a loaded rule has taken it for an int32.
//
// RUN: echo 'rule at-most-max: Int32LessThanOrEqual(_, 2147483647) => true' > %t.rules
// RUN: seafan --allow-natives-syntax --load-rules=%t.rules --stats %s 2>&1 | FileCheck %s
// CHECK: [ false, -2147483648 ]
// CHECK: at-most-max

function add(a, b) {
  const sum = a + b;
  return [sum <= 2147483647, sum | 0];
}
%PrepareFunctionForOptimization(add);
for (let i = 0; i < 20; i++) add(i, 1);
%OptimizeFunctionOnNextCall(add);
add(1, 2);
console.log(add(2147483647, 1));
