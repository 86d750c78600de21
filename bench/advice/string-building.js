// A number as the key, in place of a string that is built for it.
const SIDE = 40;

exports.before = function () {
  const seen = new Set();
  for (let i = 0; i < 3e6; i++) {
    const key = (i % SIDE) + ',' + (i % 37) + ',' + (i % 3);
    seen.add(key);
  }
  return seen.size;
};

exports.after = function () {
  const seen = new Set();
  for (let i = 0; i < 3e6; i++) seen.add(((i % SIDE) * 37 + (i % 37)) * 3 + (i % 3));
  return seen.size;
};
