// `distance` gets hot on points of one shape and is compiled for it. A point of another shape deoptimizes it.
function distance(point) {
  return Math.sqrt(point.x * point.x + point.y * point.y);
}

const points = Array.from({ length: 50_000 }, (_, i) => ({ x: i % 100, y: i % 7 }));
console.log('the farthest is', Math.max(...points.map(distance)).toFixed(2), 'away');
console.log('the odd one is', distance({ label: 'odd', x: 3, y: 4 }), 'away');
