// A Set in place of indexOf.
const visits = Array.from({ length: 9e4 }, (_, i) => (i * 7919) % 30011);

exports.before = function () {
  const visitors = [];
  for (const visit of visits) {
    if (visitors.indexOf(visit) < 0) visitors.push(visit); // cause
  }
  return visitors.length;
};

exports.after = function () {
  const visitors = new Set();
  for (const visit of visits) visitors.add(visit);
  return visitors.size;
};
