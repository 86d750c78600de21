// Numbers in place of BigInts that stay below 2 ** 53.
const COUNT = 2e6;

exports.before = function () {
  let state = 1n;
  for (let i = 0; i < COUNT; i++) {
    state = (state * 48271n) % 2147483647n; // cause
  }
  return Number(state);
};

exports.after = function () {
  let state = 1;
  for (let i = 0; i < COUNT; i++) state = (state * 48271) % 2147483647;
  return state;
};
