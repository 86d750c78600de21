// A Map in place of an object with many keys.
const words = Array.from({ length: 5000 }, (_, i) => 'word' + i);

exports.before = function () {
  const counts = {};
  for (let round = 0; round < 1500; round++) {
    for (const word of words) counts[word] = (counts[word] ?? 0) + 1; // cause
  }
  return counts.word7;
};

exports.after = function () {
  const counts = new Map();
  for (let round = 0; round < 1500; round++) {
    for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts.get('word7');
};
