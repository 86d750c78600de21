// modes: default always-opt
// Two conditionals in a row treat NaN as each is written: the first lets it through, the second replaces it.
function raiseToFloor(input, output) {
  for (let i = 0; i < input.length; i++) {
    const raised = input[i] < 0.5 ? 0.5 : input[i];
    output[i] = raised > 0.5 ? raised : 0.5;
  }
}
const pattern = [NaN, -3.5, 0.75, 7.5];
const input = Float64Array.from({ length: 64 }, (_, i) => pattern[i & 3]), output = new Float64Array(64);
const seen = new Set();
for (let n = 0; n < 300000; n++) {
  raiseToFloor(input, output);
  if (n % 1000 === 0) seen.add(output.slice(0, 4).join());
}
console.log([...seen].join("\n"));
