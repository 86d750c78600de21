// Try: seafan --explain examples/explain.js, or --html=out.html, or --count-ops.
function area(box) {
  return box.width * box.height;
}

function totalArea(boxes) {
  let total = 0;
  for (let i = 0; i < boxes.length; i++) total += area(boxes[i]);
  return total;
}

const boxes = Array.from({ length: 1000 }, (_, i) => ({ width: i % 9, height: 2 }));
let sum = 0;
for (let round = 0; round < 200000; round++) {
  if (round === 100000) boxes.push({ height: 1, width: 3 });
  sum += totalArea(boxes);
}
console.log(sum);
