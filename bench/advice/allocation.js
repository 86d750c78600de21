// One buffer for all rounds.
function spread(bins, round) {
  bins[round % 7] = round;
  return bins[3];
}

exports.before = function () {
  let sum = 0;
  for (let round = 0; round < 1e6; round++) {
    const bins = new Float64Array(256); // cause
    sum += spread(bins, round);
  }
  return sum;
};

exports.after = function () {
  const bins = new Float64Array(256);
  let sum = 0;
  for (let round = 0; round < 1e6; round++) {
    sum += spread(bins, round);
    bins[round % 7] = 0;
  }
  return sum;
};
