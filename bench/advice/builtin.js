// A text split once.
const text = Array.from({ length: 4000 }, (_, i) => 'line ' + i).join('\n');

exports.before = function () {
  let length = 0;
  for (let i = 0; i < 4000; i++) {
    length += text.split('\n')[i].length; // cause
  }
  return length;
};

exports.after = function () {
  const lines = text.split('\n');
  let length = 0;
  for (let i = 0; i < 4000; i++) length += lines[i].length;
  return length;
};
