// RUN: env TZ=America/New_York seafan %s 1 20000 > %t.seafan
// RUN: env TZ=America/New_York node %s 1 20000 | diff - %t.seafan
// Dates as people and programs write them, in any order, some of them damaged.
const { count, below, pick, several } = require('./Inputs/random.js');

const padded = (limit) => String(below(limit)).padStart(below(4) === 0 ? 1 : 2, '0');
const year = () => pick(['2021', '1999', '2024', '21', '99', '0', '0049', '100', '+002021', '-000001', '-000000', '275760']);
const month = () => padded(14);
const monthName = () => pick(['Jan', 'feb', 'March', 'MAY', 'Sept.', 'December', 'Junk', 'Ju']);
const day = () => padded(33);
const fraction = () => pick(['', '', '', '.5', '.05', '.123', '.0009', '.123456789', '.', ',5', ':250']);

function date() {
  const by = pick(['-', '-', '/', '.', ' ', ', ']);
  const orders = [
    [year, month, day],
    [month, day, year],
    [day, monthName, year],
    [monthName, day, year],
    [year, monthName, day],
    [monthName, pick([day, year])],
    [year, month],
    [pick([year, day])],
  ];
  return pick(orders).map((part) => part()).join(by);
}

const clock = () => `${padded(26)}:${padded(62)}${pick(['', `:${padded(62)}${fraction()}`, ':00'])}`;
const time = () => pick([clock, clock, clock, () => '24:00', () => padded(13)])() + pick(['', '', '', ' PM', ' am', 'pm']);
const offset = () => pick(['+', '-']) + pick(['1', '05', '530', '0530', '05:30', '5:3', '2400', '01:60', '12345', '']);
const zone = () => pick(['Z', 'z', 'UTC', 'GMT', 'UT', 'EST', 'pdt', 'CET', offset(), offset(), `GMT${offset()}`]);
const noise = () => pick([...' ,.:-+/()Tt\t\u00a0\0é_[', '(a (b) c)', 'Tue', 'at', 'th', '::', '0', '12345678901']);

function shuffled() {
  const parts = [date()];
  for (const part of [time, zone]) if (below(4) > 0) parts.splice(below(3) ? parts.length : below(2), 0, part());
  return pick(['', '', 'Tue, ', 'Tuesday ', ' ']) + parts.join(pick([' ', ' ', ' ', ', ', '']));
}

const iso = () => `${year()}-${month()}-${day()}${pick(['T', 'T', 't', ' '])}${clock()}${pick(['', 'Z', offset()])}`;
const soup = () => several(6, () => pick([year, day, monthName, time, zone, noise, noise, () => ' '])());

for (let round = 0; round < count; round++) {
  let text = pick([shuffled, shuffled, iso, soup])();
  if (below(4) === 0) {
    const at = below(text.length + 1);
    text = text.slice(0, at) + noise() + text.slice(at + below(2));
  }
  // V8 loses the leading zeros of a fraction that has more than nine digits, and overflows on an offset of years.
  if (!/\.0\d{9}|[+-]\d{7,}:/.test(text)) console.log(JSON.stringify(text), Date.parse(text));
}
