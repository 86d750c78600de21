class Square {
  constructor(side) {
    this.side = side;
  }
}
class Cube {
  constructor(side) {
    this.depth = side;
    this.side = side;
  }
}
function area(shape) {
  return shape.side * shape.side;
}

const shapes = [new Square(2), new Cube(2 ** 20)];
const units = [1, 2 ** 40];
let sum = 0;
for (let phase = 0; phase < 2; phase++) {
  for (let i = 0; i < 200000; i++) sum += area(shapes[phase]) / units[phase];
}
console.log(sum);
