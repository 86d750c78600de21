// flags: --allow-natives-syntax
// LLVM finds late that `zero` never changes. On AArch64 it then tells the exit to read the register that is always 0.
function count(list) {
  let zero = 0;
  let sum = 0;
  for (let i = 0; i < list.length; i++) {
    sum += list[i];
    zero |= (i << 16) & 255;
  }
  return [zero, sum];
}
%PrepareFunctionForOptimization(count);
count([1, 2, 3]);
count([1, 2, 3]);
%OptimizeFunctionOnNextCall(count);
console.log(count([1, 2, 3]), count([1, 2 ** 30, 2 ** 30, 4]));
