// flags: --allow-natives-syntax
// Native code divides by a constant by multiplying. The same divisor as an argument is the reference.
const dividends = [0, 1, -1, 2, -2, 3, 6, -6, 7, 2 ** 30, 2 ** 31 - 2, 2 ** 31 - 1, -(2 ** 31) + 1, -(2 ** 31)];
const forms = ['(n / D) | 0', '(n % D) | 0', '((n >>> 0) / D) | 0', '((n >>> 0) % D) | 0'];
let compared = 0;
for (const divisor of [2, 3, 4, 7, 1000000007, 2 ** 30, 2 ** 31 - 1]) {
  const body = `n |= 0; return [${forms.join(', ')}]`;
  const general = new Function('n', 'D', body);
  const special = new Function('n', body.replaceAll('D', divisor));
  %NeverOptimizeFunction(general);
  %PrepareFunctionForOptimization(special);
  const all = [...dividends, divisor - 1, divisor, -divisor, 1 - divisor];
  all.forEach((n) => special(n));
  %OptimizeMaglevOnNextCall(special);
  for (const n of all) {
    if (String(special(n)) !== String(general(n, divisor))) console.log('wrong:', n, divisor, special(n));
    compared++;
  }
}
console.log(compared, 'compared');
