// The first character in a variable, in place of a look into the growing string.
const COUNT = 5e4;

exports.before = function () {
  let trail = '.';
  for (let i = 0; i < COUNT; i++) {
    const isOpen = trail.charCodeAt(0) === 40; // cause
    trail = (isOpen ? ')' : '(') + trail;
  }
  return trail.length;
};

exports.after = function () {
  let trail = '.';
  let first = '.';
  for (let i = 0; i < COUNT; i++) {
    first = first === '(' ? ')' : '(';
    trail = first + trail;
  }
  return trail.length;
};
