// A pattern in which each character can match in one way.
const lists = Array.from({ length: 900 }, (_, i) => `${10000 + i},20000,30000,40000${i % 3 ? '' : ';'}`);

exports.before = function () {
  let valid = 0;
  for (const list of lists) valid += /^(\d+,?)+$/.test(list); // cause
  return valid;
};

exports.after = function () {
  let valid = 0;
  for (const list of lists) valid += /^\d+(,\d+)*,?$/.test(list);
  return valid;
};
