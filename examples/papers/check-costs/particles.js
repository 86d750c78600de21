// A small kernel with checks of shapes, tags, bounds and overflow.
const particles = Array.from({ length: 200 }, (_, i) => ({ cell: (i * 7) % 50, mass: i % 5 }));
// With the null in it, the table's numbers need their tags checked.
const weights = Array.from({ length: 51 }, (_, i) => (i < 50 ? i + 1 : null));

function weigh(list, table) {
  let total = 0;
  for (let i = 0; i < list.length; i++) total += table[list[i].cell] * list[i].mass;
  return total;
}

function run() {
  let total = 0;
  for (let round = 0; round < 500; round++) total += weigh(particles, weights);
  return total;
}
console.log(run());
