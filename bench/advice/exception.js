// A test before the call, in place of an error of the program's own class.
class NoSuchItem extends Error {
  constructor(code) {
    super('no such item');
    this.code = code;
  }
}
const prices = [3, 5, 8];

function priceOf(code) {
  if (code >= prices.length) throw new NoSuchItem(code); // cause
  return prices[code];
}

exports.before = function () {
  let total = 0;
  for (let i = 0; i < 4e5; i++) {
    try {
      total += priceOf(i % 20);
    } catch {
      total++;
    }
  }
  return total;
};

exports.after = function () {
  let total = 0;
  for (let i = 0; i < 4e5; i++) total += i % 20 < prices.length ? priceOf(i % 20) : 1;
  return total;
};
