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

const [square, cube] = [new Square(2), new Cube(2 ** 20)];
let sum = 0;
for (let i = 0; i < 200000; i++) sum += area(square);
for (let i = 0; i < 200000; i++) sum += area(cube) / 2 ** 40;
console.log(sum);
