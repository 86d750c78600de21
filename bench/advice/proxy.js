// A read before the loop, in place of one in each round.
const settings = new Proxy({ rate: 3 }, {});

exports.before = function () {
  let sum = 0;
  for (let i = 0; i < 5e6; i++) {
    sum = (sum + settings.rate) | 0; // cause
  }
  return sum;
};

exports.after = function () {
  const { rate } = settings;
  let sum = 0;
  for (let i = 0; i < 5e6; i++) sum = (sum + rate) | 0;
  return sum;
};
