// flags: --allow-natives-syntax
// modes: default graph
// An array literal remembers the widest kind that it has made, so optimized code does not expect small integers.
for (const [a, b] of [[1, 2], [0.5, 1], ['a', {}]]) {
  const pair = new Function('a', 'b', 'return [a, b];');
  const construct = new Function('a', 'b', 'return new Array(a, b);');
  for (const make of [pair, construct]) {
    %PrepareFunctionForOptimization(make);
    make(a, b);
    %OptimizeFunctionOnNextCall(make);
    console.log(make(a, b), %ActiveTierIsTurbofan(make));
  }
}
