// modes: default always-opt
// Any NaN that is stored in an array of doubles stays a NaN, whatever its bits: it never reads back as a hole.
function halveLarge(samples, out) {
  for (let i = 0; i < samples.length; i++) out[i] = samples[i] * (samples[i] > 100 ? 0.5 : 1);
}
const samples = new Float64Array(64).fill(1.5);
samples[3] = 200.5;
const out = new Array(64).fill(0.5);
for (let n = 0; n < 200000; n++) halveLarge(samples, out);
new Uint32Array(samples.buffer).fill(0xfff7ffff, 10, 12);
halveLarge(samples, out);
console.log(out[3], out[4], out[5], 5 in out, Object.keys(out).length);
