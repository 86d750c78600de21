// Seeded choices. A test takes a seed and a count of cases as its arguments.
const [seed, count] = process.argv.slice(2).map(Number);

let state = Math.imul(seed, 0x9e3779b9) | 1;
function below(limit) {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return Math.floor(((state >>> 0) / 2 ** 32) * limit);
}

const pick = (choices) => choices[below(choices.length)];
const several = (most, make) => Array.from({ length: below(most + 1) }, make).join('');

module.exports = { count, below, pick, several };
