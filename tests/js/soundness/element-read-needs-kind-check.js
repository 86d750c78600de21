// modes: default always-opt
// An element is read as a tagged value only after the array has been checked to hold tagged values.
function countNamed(list, rounds, wanted) {
  let found = 0;
  for (let i = 0; i < rounds; i++) {
    if (wanted && list[0]) found++;
  }
  return found;
}
function summarize(numbers, wanted) {
  return Math.floor(numbers[0]) + countNamed(numbers, 3, wanted);
}
const names = ["a", "b"], series = [];
for (let n = 1; n <= 64; n++) series.push([n / 7, n / 11]);
let total = 0;
for (let n = 0; n < 1000; n++) total += countNamed(names, 3, true);
for (let n = 0; n < 20000000; n++) total += summarize(series[n & 63], n < 0);
console.log(total);
