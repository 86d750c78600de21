// RUN: seafan %s 1 5000 > %t.seafan
// RUN: env LC_ALL=en_US.UTF-8 node %s 1 5000 | diff - %t.seafan
// Strings of either width, short and long, that share a start and differ in accents, case, digits and marks.
const { count, below, pick, several } = require('./Inputs/random.js');

const NARROW = [...'aAbelL·éÉß 019-\0'];
const WIDE = [...NARROW, ...'\u0301\u0323\u0306иЖ😀'];

for (let round = 0; round < count; round++) {
  const text = () => {
    const units = pick([NARROW, WIDE]);
    return several(3, () => pick(units));
  };
  const [start, end] = [text() + text(), pick(['', '', 'é'.repeat(300)])];
  const [left, right] = [start + text(), start + text()];
  const options = { numeric: below(2) === 0, sensitivity: pick([undefined, 'base', 'accent', 'case']) };
  console.log(JSON.stringify([left, right, end.length, options]), (left + end).localeCompare(right + end, 'en', options));
}
