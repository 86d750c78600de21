// From the options of a DateTimeFormat to one of ICU's patterns, such as "M/d/y, h:mm a", and back.

const cached = require('cache');

const TEXT = { narrow: 5, short: 3, long: 4 };
const DIGITS = { '2-digit': 2, numeric: 1 };
const ZONES = {
  short: 'z',
  long: 'zzzz',
  shortOffset: 'O',
  longOffset: 'OOOO',
  shortGeneric: 'v',
  longGeneric: 'vvvv',
};

// In the order in which they are read. Each has the letters that stand for it, and how many of one give each style.
const COMPONENTS = [
  { name: 'weekday', letters: 'Eec', counts: TEXT },
  { name: 'era', letters: 'G', counts: TEXT },
  { name: 'year', letters: 'yYurU', counts: DIGITS },
  { name: 'month', letters: 'ML', counts: { ...DIGITS, ...TEXT } },
  { name: 'day', letters: 'd', counts: DIGITS },
  { name: 'dayPeriod', letters: 'Bb', counts: TEXT },
  { name: 'hour', letters: 'hHkK', counts: DIGITS },
  { name: 'minute', letters: 'm', counts: DIGITS },
  { name: 'second', letters: 's', counts: DIGITS },
  { name: 'fractionalSecondDigits', letters: 'S', counts: { 1: 1, 2: 2, 3: 3 } },
  { name: 'timeZoneName', letters: 'zOvZVXx', counts: ZONES },
].map((component) => ({ ...component, styles: Object.keys(component.counts) }));

const HOUR_LETTERS = { h11: 'K', h12: 'h', h23: 'H', h24: 'k' };
// By UDateFormatStyle.
const STYLES = ['full', 'long', 'medium', 'short'];
// By UDateFormatField.
const FIELD_LETTERS = 'GyMdkHmsSEDFwWahKzYeugAZvcLQqVUOXxrbB';
const SPECIAL_PARTS = { __proto__: null, a: 'dayPeriod', S: 'fractionalSecond', r: 'relatedYear', U: 'yearName' };

const QUOTED = /'[^']*'/g;
const is12Hour = (cycle) => cycle === 'h11' || cycle === 'h12';
const componentOf = (letter) => COMPONENTS.find(({ letters }) => letters.includes(letter));
const withHourLetter = (pattern, cycle) =>
  pattern.replace(/'[^']*'|[hHkK]/g, (match) => (match.length === 1 ? HOUR_LETTERS[cycle] : match));

function hourCycleOf(pattern) {
  const letter = /[hHkK]/.exec(pattern.replace(QUOTED, ''))?.[0];
  return Object.keys(HOUR_LETTERS).find((cycle) => HOUR_LETTERS[cycle] === letter);
}

const bestPattern = (tag, skeleton) =>
  icu.bestPattern(
    cached(`patterns ${tag}`, () => icu.openPatterns(tag)),
    skeleton,
  );

// `cycle` is undefined for the locale's own.
function patternForComponents(tag, chosen, cycle) {
  cycle ??= hourCycleOf(bestPattern(tag, 'j'));
  let skeleton = '';
  for (const { name, letters, counts } of COMPONENTS) {
    if (chosen[name] === undefined) continue;
    const count = counts[chosen[name]];
    skeleton += counts === ZONES ? count : (name === 'hour' ? HOUR_LETTERS[cycle] : letters[0]).repeat(count);
  }
  return withHourLetter(bestPattern(tag, skeleton), cycle);
}

function patternForStyles(tag, dateStyle, timeStyle, cycle) {
  const pattern = icu.stylePattern(tag, STYLES.indexOf(dateStyle), STYLES.indexOf(timeStyle));
  if (!timeStyle || !cycle) return pattern;
  if (is12Hour(hourCycleOf(pattern)) === is12Hour(cycle)) return withHourLetter(pattern, cycle);
  // Going from one clock to the other adds or drops the "AM", whose place only ICU knows.
  const skeleton = withHourLetter(icu.skeletonOf(pattern).replace(/[abB]/g, ''), cycle);
  return withHourLetter(bestPattern(tag, skeleton), cycle);
}

function styleOf({ counts, styles }, run) {
  if (counts === ZONES) return styles.find((style) => ZONES[style] === run) ?? 'short';
  const exact = styles.find((style) => counts[style] === run.length);
  return exact ?? (counts === DIGITS ? 'numeric' : 'short');
}

// The style that a pattern gives each component, or undefined.
function componentsOf(pattern) {
  const runs = pattern.replace(QUOTED, ' ').match(/([a-zA-Z])\1*/g) ?? [];
  const found = { __proto__: null };
  for (const component of COMPONENTS) {
    const run = runs.find((run) => component.letters.includes(run[0]));
    found[component.name] = run && (run[0] === 'S' ? run.length : styleOf(component, run));
  }
  return found;
}

function dateFieldType({ kind }) {
  const letter = FIELD_LETTERS[kind];
  return SPECIAL_PARTS[letter] ?? componentOf(letter)?.name ?? 'unknown';
}

return {
  COMPONENTS,
  STYLES,
  componentsOf,
  dateFieldType,
  hourCycleOf,
  is12Hour,
  patternForComponents,
  patternForStyles,
};
