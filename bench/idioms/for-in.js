// Finding the changed properties between two versions of a record with for-in.
const makers = [
  (i, v) => ({ id: i, width: 10 + (v & 1), height: 20, title: 'box', visible: true }),
  (i, v) => ({ id: i, href: '/page', title: v % 3 ? 'link' : 'anchor', tabIndex: v & 2 }),
  (i, v) => ({ id: i, value: v % 7, min: 0, max: 100, step: 1, disabled: v % 5 === 0, name: 'range' }),
];
const before = Array.from({ length: 2000 }, (_, i) => makers[i % 3](i, i));
const after = Array.from({ length: 2000 }, (_, i) => makers[i % 11 ? i % 3 : (i + 1) % 3](i, i * 3 + 1));

function changes(older, newer) {
  let cost = 0;
  for (const key in newer) {
    if (Object.prototype.hasOwnProperty.call(newer, key) && newer[key] !== older[key]) cost += key.length;
  }
  for (const key in older) {
    if (!(key in newer)) cost += 100;
  }
  return cost;
}

function run() {
  let total = 0;
  for (let round = 0; round < 50; round++) {
    for (let i = 0; i < before.length; i++) total += changes(before[i], after[(i + round * 3) % after.length]);
  }
  return total;
}
