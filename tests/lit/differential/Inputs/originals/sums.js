function add(a, b) {
  return a + b;
}
for (const pair of [
  [1, 2],
  [3, 4],
  [5, 6],
  [7, 8],
  [9, 10],
  [11, 12],
  [13, 14],
  [15, 16],
])
  console.log(add(pair[0], pair[1]));
