// Indices without gaps.
function tally(step) {
  const counts = [];
  for (let i = 0; i < 1000; i++) counts[i * step] = 0;
  for (let round = 0; round < 5000; round++) {
    for (let i = 0; i < 1000; i++) counts[i * step]++; // cause
  }
  return counts[step];
}

exports.before = function () {
  return tally(100000);
};

exports.after = function () {
  return tally(1);
};
