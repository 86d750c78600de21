// A plain call, in place of awaiting a function that never waits.
const double = (n) => n * 2;
const doubleLater = async (n) => n * 2;

exports.before = async function () {
  let sum = 0;
  for (let i = 0; i < 4e6; i++) sum += await doubleLater(i);
  return sum;
};

exports.after = function () {
  let sum = 0;
  for (let i = 0; i < 4e6; i++) sum += double(i);
  return sum;
};
