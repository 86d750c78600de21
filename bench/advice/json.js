// A comparison of fields, in place of one of JSON.
const points = Array.from({ length: 1500 }, (_, i) => ({ x: i % 40, y: i % 30, label: 'stop' }));

exports.before = function () {
  let twins = 0;
  for (const point of points) {
    const key = JSON.stringify(point);
    for (const other of points) twins += JSON.stringify(other) === key; // cause
  }
  return twins;
};

exports.after = function () {
  let twins = 0;
  for (const { x, y, label } of points) {
    for (const other of points) twins += other.x === x && other.y === y && other.label === label;
  }
  return twins;
};
