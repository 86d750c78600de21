// One formatter, in place of one for each number.
const options = { minimumFractionDigits: 2 };

exports.before = function () {
  let length = 0;
  for (let i = 0; i < 6e4; i++) {
    length += new Intl.NumberFormat('de-DE', options).format(i).length; // cause
  }
  return length;
};

exports.after = function () {
  const formatter = new Intl.NumberFormat('de-DE', options);
  let length = 0;
  for (let i = 0; i < 6e4; i++) length += formatter.format(i).length;
  return length;
};
