// A hot loop moved out of a function that is too large to optimize.
const setUp = Array.from({ length: 6000 }, (_, i) => `table[${i}] = seed + ${i};`).join('\n');
const loop = 'let x = 1; for (let i = 0; i < 1e8; i++) x = (Math.imul(x, 31) + table[i & 1023]) | 0; return x;';

exports.before = function () {
  return new Function('table', 'seed', setUp + loop)([], 1);
};

exports.after = function () {
  return new Function('table', 'seed', 'mix', setUp + 'return mix(table);')([], 1, new Function('table', loop));
};
