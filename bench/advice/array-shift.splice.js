// One filter in place of splice.
const makeReadings = () => Array.from({ length: 9e4 }, (_, i) => i % 4);

exports.before = function () {
  const readings = makeReadings();
  for (let i = 0; i < readings.length; ) {
    if (readings[i] < 2) readings.splice(i, 1); // cause
    else i++;
  }
  return readings.length;
};

exports.after = function () {
  return makeReadings().filter((reading) => reading >= 2).length;
};
