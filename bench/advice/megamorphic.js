// One shape in place of twelve.
function weigh(makeCrate) {
  const crates = Array.from({ length: 1000 }, (_, i) => makeCrate(i));
  let sum = 0;
  for (let round = 0; round < 3e4; round++) {
    for (const crate of crates) sum = (sum + crate.width * crate.height * crate.depth) | 0; // cause
  }
  return sum;
}

exports.before = function () {
  return weigh((i) => ({ ['mark' + (i % 12)]: true, width: i, height: 2, depth: 3 }));
};

exports.after = function () {
  return weigh((i) => ({ mark: i % 12, width: i, height: 2, depth: 3 }));
};
