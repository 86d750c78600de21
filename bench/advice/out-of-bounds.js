// A test of the index, in place of a read before the array's start.
const levels = Array.from({ length: 8 }, (_, i) => i + 1);
const LAG = 6;

exports.before = function () {
  let sum = 0;
  for (let round = 0; round < 8e5; round++) {
    for (let i = 0; i < levels.length; i++) sum += levels[i - LAG] ?? 0; // cause
  }
  return sum;
};

exports.after = function () {
  let sum = 0;
  for (let round = 0; round < 8e5; round++) {
    for (let i = 0; i < levels.length; i++) sum += i >= LAG ? levels[i - LAG] : 0;
  }
  return sum;
};
