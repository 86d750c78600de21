// Loops that LLVM may vectorize, beside one whose exit it can decide.
const cells = new Float32Array(6);
function count() {
  for (let row = 0; row < 2; row++) for (let column = 0; column < 2; column++) cells[row * 2 + column] += 1;
  for (let idle = 0; idle < 2; idle++);
}
function last(items) {
  items[0] = items.reduce((_, item) => item, 1);
  return items[0];
}
let sum = 0;
for (let i = 0; i < 30000; i++) {
  count();
  sum += last([1, 0, 1, 5, 5, 6, 7, 8, 9]);
}
console.log(cells.join(), sum);
