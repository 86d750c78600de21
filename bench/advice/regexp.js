// A string method, in place of a pattern that starts again at each blank.
const lines = Array.from({ length: 250 }, (_, i) => 'name' + ' '.repeat(1000) + i + ' ');

exports.before = function () {
  let length = 0;
  for (const line of lines) length += line.replace(/(?:\s|_)+$/, '').length; // cause
  return length;
};

exports.after = function () {
  let length = 0;
  for (const line of lines) length += line.trimEnd().length;
  return length;
};
