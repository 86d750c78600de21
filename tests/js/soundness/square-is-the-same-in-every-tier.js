// modes: default always-opt
// `x ** 2` gives the same result for the same x, before and after the function becomes hot.
function square(x) { return x ** 2; }
const inputs = Array.from({ length: 4000 }, (_, i) => 1 + i / 997);
const first = inputs.map(square);
let changed = 0;
for (let round = 0; round < 1000; round++) {
  for (let i = 0; i < inputs.length; i++) if (square(inputs[i]) !== first[i]) changed++;
}
console.log("results that changed:", changed);
