// `distance` gets hot on points of one shape and is compiled for it. A point of another shape deoptimizes it.
function distance(point) {
  return Math.sqrt(point.x * point.x + point.y * point.y);
}

let total = 0;
for (let i = 0; i < 20000; i++) total += distance({ x: i % 100, y: i % 7 });
console.log('total distance:', total.toFixed(2));
console.log('the odd one:', distance({ label: 'odd', x: 3, y: 4 }));
