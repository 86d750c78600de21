// modes: default always-opt
// A read that is guarded by its own bounds test must stay below that test,
// even when the same index has already passed the test of a longer array.
function weigh(flags, weights, i, rounds) {
  let sum = 0;
  if (i >= 0 && i < flags.length) {
    sum = flags[i];
    for (let k = 0; k < rounds; k++) {
      if (i < weights.length) sum += weights[i];
    }
  }
  return sum;
}
const flagSets = [new Uint8Array(1 << 27), new Uint8Array(1 << 27)];
const weightSets = [new Float64Array(1000).fill(0.5), new Float64Array(1200).fill(1.5)];
let total = 0;
for (let n = 0; n < 5000000; n++) total += weigh(flagSets[n & 1], weightSets[n & 1], n & 2047, 2 + (n & 2));
console.log(total);
total = 0;
for (let i = 0; i < 1 << 27; i += 4099) total += weigh(flagSets[i & 1], weightSets[i & 1], i, 2 + (i & 2));
console.log(total);
