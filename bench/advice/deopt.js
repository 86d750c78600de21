// A row of fractions that comes early, so that no guess fails later.
const names = Array.from({ length: 16 }, (_, at) => 'field' + at);
const terms = names.map((name) => `if (${name} * i > 50) count++;`).join('\n');
const countLarge = new Function(...names, `let count = 0; for (let i = 0; i < 100; i++) { ${terms} } return count;`);

// One field after another starts to hold a fraction.
exports.before = function () {
  const row = names.map(() => 1);
  let sum = 0;
  for (let at = 0; at < row.length; at++) {
    for (let round = 0; round < 6000; round++) sum += countLarge(...row);
    row[at] = 1.5;
  }
  return sum;
};

exports.after = function () {
  countLarge(...names.map(() => 1.5));
  return exports.before();
};
