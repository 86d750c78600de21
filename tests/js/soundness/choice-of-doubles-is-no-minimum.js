// flags: --allow-natives-syntax
// A choice between two doubles by comparing them differs from a processor's minimum, for a signalling NaN and for -0.
const source = new Float64Array(40).fill(0.25);
source[3] = source[39] = -0;
for (const index of [5, 38]) new Uint32Array(source.buffer).set([0xfff7ffff, 0xfff7ffff], 2 * index);

const choices = ['x <= 0.5 ? x : 0.5', 'x > 0.125 ? x : 0.125', 'x < 0 ? x : 0', 'x > 0 ? x : 0', 'x'];
for (const choice of choices) {
  const one = new Function('from, to, i', `const x = from[i]; to[i] = ${choice};`);
  const all = new Function('from, to', `for (let i = 0; i < from.length; i++) { const x = from[i]; to[i] = ${choice}; }`);
  const Target = choice === 'x' ? Uint8ClampedArray : Float64Array;
  for (const [subject, run] of [
    [one, (from, to) => from.forEach((_, i) => one(from, to, i))],
    [all, all],
  ]) {
    const target = new Target(40);
    %PrepareFunctionForOptimization(subject);
    run(Float64Array.from(source, (_, i) => (i - 20) / 8), target);
    %OptimizeFunctionOnNextCall(subject);
    run(source, target);
    console.log(choice, [3, 5, 38, 39].map((index) => target[index]));
  }
}
