// Whichever rewrite is the last to be allowed, the compilation ends, its graph is safe and its result is right.
// RUN: total=$(seafan --allow-natives-syntax --backend=graph --stats %s 2>&1 | awk '/in all/ { print $1 }') && \
// RUN: for limit in $(seq 0 $total); do \
// RUN:   test "$(seafan --allow-natives-syntax --backend=graph --verify-ir --rewrite-limit=$limit %s)" = 22 || exit 1; \
// RUN: done

function total(values, scale) {
  let sum = 0;
  for (const value of values) {
    const item = { value, unused: values[0] };
    item.scaled = item.value * scale;
    scale = scale + 0;
    sum += item.scaled;
  }
  return sum + [4, 5].pop() * 2;
}
%PrepareFunctionForOptimization(total);
for (let round = 0; round < 3; round++) total([1, 2, 3], 2);
%OptimizeFunctionOnNextCall(total);
console.log(total([1, 2, 3], 2));
