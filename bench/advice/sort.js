// Each score put in its place, where all were sorted after each.
const scores = Array.from({ length: 4000 }, (_, i) => (i * 7919) % 10007);
const ascending = (a, b) => a - b;

exports.before = function () {
  const table = [];
  let medians = 0;
  for (const score of scores) {
    table.push(score);
    table.sort(ascending); // cause
    medians += table[table.length >> 1];
  }
  return medians;
};

exports.after = function () {
  const table = [];
  let medians = 0;
  for (const score of scores) {
    let at = table.length;
    for (; at > 0 && table[at - 1] > score; at--) table[at] = table[at - 1];
    table[at] = score;
    medians += table[table.length >> 1];
  }
  return medians;
};
