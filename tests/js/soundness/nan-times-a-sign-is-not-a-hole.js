// modes: default always-opt
// LLVM may turn a product with 1 or -1 into a choice of sign, which leaves a NaN's other bits as they were.
function magnitudes(samples, out) {
  for (let i = 0; i < samples.length; i++) out[i] = samples[i] * (samples[i] < 0.5 ? -1 : 1);
}
const samples = Float64Array.from({ length: 64 }, (_, i) => i - 7.5), out = new Array(64).fill(0.5);
for (let n = 0; n < 200000; n++) magnitudes(samples, out);
new Uint32Array(samples.buffer).fill(0xfff7ffff, 10, 12);
magnitudes(samples, out);
console.log(out[4], out[5], 5 in out, Object.keys(out).length);
