// flags: --allow-natives-syntax
// LLVM compiles a function of many hundred blocks in another way. Its calls must still pass every argument.
function weigh(a, b, c, d, e, f) {
  return a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f;
}
%NeverOptimizeFunction(weigh);

const steps = Array.from({ length: 250 }, (_, i) => `if (flags[${i % 8}]) x = x + ${i};`);
const long = new Function('flags, x, weigh', `${steps.join('\n')} return weigh(x, 1, 2, 3, 4, 5) + 1;`);

%PrepareFunctionForOptimization(long);
for (const flag of [true, false]) console.log(long(Array(8).fill(flag), 1, weigh));
%OptimizeFunctionOnNextCall(long);
console.log(long([true, false, true, true, false, false, true, false], 1, weigh));
console.log(long(Array(8).fill(true), 0.5, weigh));
