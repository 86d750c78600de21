// flags: --allow-natives-syntax
// What the loop assigns fits a word whether signed or not, and the merge after it relies on the signed reading.
function last(a, b, count, wantsOther) {
  let value = a - b;
  for (let i = 0; i < count; i++) {
    if (value === 3n) return 0n;
    value = 5n;
  }
  return wantsOther ? -1n : value;
}
const huge = 2n ** 70n;
%PrepareFunctionForOptimization(last);
for (let i = 0; i < 4; i++) last(huge + 1n, huge, 3, i & 1);
%OptimizeFunctionOnNextCall(last);
console.log(last(huge + 1n, huge, 3, false), last(huge + 2n ** 63n + 1n, huge, 0, false));
