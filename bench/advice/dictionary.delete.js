// Undefined in place of a delete.
function weigh(clear) {
  const crates = Array.from({ length: 100 }, (_, i) => ({ draft: true, width: i, height: 2, depth: 3 }));
  crates.forEach(clear);
  let sum = 0;
  for (let round = 0; round < 1e5; round++) {
    for (const crate of crates) sum = (sum + crate.width * crate.height * crate.depth) | 0; // cause
  }
  return sum;
}

exports.before = function () {
  return weigh((crate) => delete crate.draft);
};

exports.after = function () {
  return weigh((crate) => (crate.draft = undefined));
};
