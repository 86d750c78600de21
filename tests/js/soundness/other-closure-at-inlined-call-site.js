// modes: default always-opt
// A closure's variables are read only after the callee has been checked to be that closure's function.
function makeScaler(a) {
  return (b) => (c) => (d) => (x) => x * a + b + c + d;
}
function negate(x) { return -x; }
function applyIf(options, enabled, x) { return enabled ? options.transform(x) : x; }
function sumNegated(enabled, count) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += applyIf({ transform: negate }, enabled, i);
  return sum;
}
const scalers = [makeScaler(2)(1)(1)(1), makeScaler(3)(1)(2)(3)];
let total = 0;
for (let n = 0; n < 3000; n++) total += applyIf({ transform: scalers[n & 1] }, true, n & 7);
for (let n = 0; n < 10000000; n++) total += sumNegated(n < 0, 4);
console.log(total, sumNegated(true, 4));
