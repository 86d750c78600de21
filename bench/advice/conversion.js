// Input converted once, where it enters.
const fields = Array.from({ length: 1000 }, (_, i) => `${i}.25`);

function revenue(prices) {
  let sum = 0;
  for (let count = 0; count < 6000; count++) {
    for (const price of prices) sum += price * count; // cause
  }
  return sum;
}

exports.before = () => revenue(fields);
exports.after = () => revenue(fields.map(Number));
