// One function with a parameter, in place of one for each row.
const formula = 'price * 3 + (price > 50 ? 7 : 0) + Math.min(price, 20)';

exports.before = function () {
  let sum = 0;
  for (let i = 0; i < 2e4; i++) {
    const compute = new Function(`const price = ${i}; return ${formula};`); // cause
    sum += compute();
  }
  return sum;
};

exports.after = function () {
  const compute = new Function('price', `return ${formula};`);
  let sum = 0;
  for (let i = 0; i < 2e4; i++) sum += compute(i);
  return sum;
};
