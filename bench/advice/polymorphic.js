// One order of properties in place of three.
function weigh(makeCrate) {
  const crates = Array.from({ length: 1000 }, (_, i) => makeCrate(i));
  let sum = 0;
  for (let round = 0; round < 1e5; round++) {
    for (const crate of crates) sum = (sum + crate.width * crate.height * crate.depth) | 0;
  }
  return sum;
}

exports.before = function () {
  const makers = [
    (width) => ({ width, height: 2, depth: 3 }),
    (width) => ({ height: 2, depth: 3, width }),
    (width) => ({ depth: 3, width, height: 2 }),
  ];
  return weigh((i) => makers[i % 3](i));
};

exports.after = function () {
  return weigh((width) => ({ width, height: 2, depth: 3 }));
};
