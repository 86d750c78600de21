// A running sum in place of the inner loop.
const payments = Array.from({ length: 3e4 }, (_, i) => (i % 19) - 9);

exports.before = function () {
  let highest = 0;
  for (let day = 0; day < payments.length; day++) {
    let balance = 0;
    for (let i = 0; i <= day; i++) balance += payments[i]; // cause
    highest = Math.max(highest, -balance);
  }
  return highest;
};

exports.after = function () {
  let highest = 0;
  let balance = 0;
  for (const payment of payments) highest = Math.max(highest, -(balance += payment));
  return highest;
};
