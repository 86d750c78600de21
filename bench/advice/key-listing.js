// A Map's size, in place of the length of Object.keys.
const names = Array.from({ length: 7000 }, (_, i) => 'user' + i);

exports.before = function () {
  const numbers = {};
  for (const name of names) {
    const count = Object.keys(numbers).length; // cause
    numbers[name] = count;
  }
  return numbers.user77;
};

exports.after = function () {
  const numbers = new Map();
  for (const name of names) numbers.set(name, numbers.size);
  return numbers.get('user77');
};
