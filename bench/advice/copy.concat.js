// Push in place of concat.
const pages = Array.from({ length: 1.5e4 }, (_, i) => [i, i + 1, i + 2]);

exports.before = function () {
  let rows = [];
  for (const page of pages) {
    rows = rows.concat(page); // cause
  }
  return rows.length;
};

exports.after = function () {
  const rows = [];
  for (const page of pages) rows.push(...page);
  return rows.length;
};
