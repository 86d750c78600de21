// An index in place of a rest element.
const weights = Array.from({ length: 1.2e4 }, (_, i) => i % 9);

exports.before = function () {
  let sum = 0;
  for (let left = weights; left.length > 0; ) {
    const [first, ...others] = left; // cause
    sum += first;
    left = others;
  }
  return sum;
};

exports.after = function () {
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += weights[i];
  return sum;
};
