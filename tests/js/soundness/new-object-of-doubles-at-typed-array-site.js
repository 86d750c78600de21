// modes: default always-opt
// A new object with double fields may be passed to a function that has only indexed typed arrays, and does not index it.
function sample(source, isTable, i) { return isTable ? source[i] : i; }
function atPoint(i, isTable) {
  const point = { x: i + 0.5, y: i + 1.5, z: i + 2.5 };
  return sample(point, isTable, i & 3) + point.z;
}
const table = new Int32Array([1, 2, 3, 4]);
let total = 0;
for (let i = 0; i < 1000; i++) total += sample(table, i % 3 > 0, i & 3);
for (let i = 0; i < 3000000; i++) total += atPoint(i & 15, i < 0);
console.log(total);
