// Three loads from an object of either of two shapes: the first tells the shape to the other two.
function volume(box) {
  return box.width * box.height * box.depth;
}

const boxes = [
  { width: 1, height: 2, depth: 3 },
  { label: 'crate', width: 4, height: 5, depth: 6 },
];
let total = 0;
for (let i = 0; i < 100000; i++) total += volume(boxes[i & 1]);
console.log(total);
