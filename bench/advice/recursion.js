// Results remembered.
function routes(right, down) {
  if (right === 0 || down === 0) return 1;
  return routes(right - 1, down) + routes(right, down - 1); // cause
}

exports.before = function () {
  return routes(15, 14);
};

exports.after = function () {
  const known = new Map();
  function remembered(right, down) {
    if (right === 0 || down === 0) return 1;
    const key = right * 100 + down;
    if (!known.has(key)) known.set(key, remembered(right - 1, down) + remembered(right, down - 1));
    return known.get(key);
  }
  return remembered(15, 14);
};
