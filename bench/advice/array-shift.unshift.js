// Push and one reverse, in place of unshift.
const COUNT = 6e4;

exports.before = function () {
  const newestFirst = [];
  for (let i = 0; i < COUNT; i++) {
    newestFirst.unshift(i); // cause
  }
  return newestFirst[7];
};

exports.after = function () {
  const history = [];
  for (let i = 0; i < COUNT; i++) history.push(i);
  return history.reverse()[7];
};
