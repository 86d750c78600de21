// One object that is changed, in place of a spread at each step of a reduce.
const words = Array.from({ length: 2500 }, (_, i) => 'word' + i);

exports.before = function () {
  const lengths = words.reduce((all, word) => {
    return { ...all, [word]: word.length }; // cause
  }, {});
  return lengths.word99;
};

exports.after = function () {
  const lengths = {};
  for (const word of words) lengths[word] = word.length;
  return lengths.word99;
};
