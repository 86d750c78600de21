// assert.AssertionError, and the words in which it explains a failed comparison.

const { requireObject } = require('errors');

const SHOWN_IN_FULL = {
  compact: false,
  customInspect: false,
  depth: 1000,
  maxArrayLength: null,
  sorted: true,
  getters: true,
};
const LONGEST_INLINE_PAIR = 12;
const LONGEST_LINE_WITH_CARET = 80;
const LONGEST_SUMMARY = 512;
const MOST_LINES = 50;

const show = (value) => require('inspect')(value, SHOWN_IN_FULL);
const isObject = (value) => Object(value) === value;
const summary = (text) => (text.length > LONGEST_SUMMARY ? `${text.slice(0, LONGEST_SUMMARY - 3)}...` : text);
const marked = (mark, lines) => lines.map((line) => `${mark} ${line}`);

// A long run of lines that both sides have is cut to its ends.
function context(lines, keptFirst, keptLast) {
  if (lines.length <= keptFirst + keptLast + 1) return marked(' ', lines);
  return [...marked(' ', lines.slice(0, keptFirst)), '...', ...marked(' ', lines.slice(-keptLast))];
}

// Lines are compared in step, and a comma at the end does not count.
function markedMiddle(left, right) {
  const lines = [];
  let removed = [];
  for (let at = 0; at < Math.max(left.length, right.length) && lines.length + removed.length < MOST_LINES; at++) {
    const [ours, theirs] = [left[at], right[at]];
    if (ours?.replace(/,$/, '') === theirs?.replace(/,$/, '')) {
      lines.push(...removed, `  ${ours.length > theirs.length ? ours : theirs}`);
      removed = [];
      continue;
    }
    if (ours !== undefined) lines.push(`+ ${ours}`);
    if (theirs !== undefined) removed.push(`- ${theirs}`);
  }
  return [...lines, ...removed, ...(lines.length + removed.length >= MOST_LINES ? ['...'] : [])];
}

// Under the first character in which two single lines differ.
function caret(left, right) {
  if (left.length + right.length >= LONGEST_LINE_WITH_CARET) return '';
  const column = left.split('').findIndex((character, at) => character !== right[at]);
  return column > 2 ? `\n  ${' '.repeat(column)}^` : '';
}

function difference(heading, actual, expected) {
  const [ours, theirs] = [show(actual), show(expected)];
  if (ours === theirs) return `Values have same structure but are not reference-equal:\n\n${ours}\n`;
  const [left, right] = [ours.split('\n'), theirs.split('\n')];
  const areSingleLines = left.length + right.length === 2;
  const isShort = ours.length + theirs.length <= LONGEST_INLINE_PAIR && !isObject(actual) && !isObject(expected);
  if (isShort && (actual !== 0 || expected !== 0)) return `${heading}\n\n${ours} !== ${theirs}\n`;

  const shortest = Math.min(left.length, right.length);
  let [start, end] = [0, 0];
  while (end < shortest && left.at(-1 - end) === right.at(-1 - end)) end++;
  while (start + end < shortest && left[start] === right[start]) start++;
  const lines = [
    ...context(left.slice(0, start), 2, 2),
    ...markedMiddle(left.slice(start, left.length - end), right.slice(start, right.length - end)),
    ...context(left.slice(left.length - end), 1, 3),
  ];
  const legend = `+ actual - expected${lines.includes('...') ? ' ... Lines skipped' : ''}`;
  return `${heading}\n${legend}\n\n${lines.join('\n')}${areSingleLines ? caret(ours, theirs) : ''}`;
}

function quotation(heading, value) {
  const text = show(value);
  if (text.includes('\n')) return `${heading}\n\n${text}\n`;
  return `${heading}${text.length > 5 ? '\n\n' : ' '}${text}`;
}

// The caller's message stands alone, except that it heads a difference.
function explain({ message, actual, expected, operator }) {
  const given = message === undefined || message === null ? undefined : String(message);
  if (operator === 'deepStrictEqual')
    return difference(given ?? 'Expected values to be strictly deep-equal:', actual, expected);
  if (operator === 'strictEqual') {
    const byReference = isObject(actual) && typeof actual === typeof expected && expected !== null;
    const heading = byReference
      ? 'Expected "actual" to be reference-equal to "expected":'
      : 'Expected values to be strictly equal:';
    return difference(given ?? heading, actual, expected);
  }
  if (given !== undefined) return given;
  if (operator === 'notDeepStrictEqual')
    return quotation('Expected "actual" not to be strictly deep-equal to:', actual);
  if (operator === 'notStrictEqual') {
    const claim = isObject(actual) ? 'not to be reference-equal to "expected"' : 'to be strictly unequal to';
    return quotation(`Expected "actual" ${claim}:`, actual);
  }
  const [ours, theirs] = [summary(show(actual)), summary(show(expected))];
  if (operator === 'deepEqual')
    return `Expected values to be loosely deep-equal:\n\n${ours}\n\nshould loosely deep-equal\n\n${theirs}`;
  if (operator !== 'notDeepEqual') return `${ours} ${operator} ${theirs}`;
  if (ours === theirs) return `Expected "actual" not to be loosely deep-equal to:\n\n${ours}`;
  return `Expected values not to be loosely deep-equal:\n\n${ours}\n\nshould not loosely deep-equal\n\n${theirs}`;
}

class AssertionError extends Error {
  constructor(options) {
    const { message, actual, expected, operator, stackStartFn } = requireObject('options', options);
    super(explain(options));
    Object.assign(this, { generatedMessage: !message, code: 'ERR_ASSERTION', actual, expected, operator });
    if (stackStartFn) Error.captureStackTrace(this, stackStartFn);
    // The stack takes its heading from the name at its first reading.
    const setName = (value) => Object.defineProperty(this, 'name', { value, writable: true, configurable: true });
    setName(`AssertionError [${this.code}]`);
    void this.stack;
    setName('AssertionError');
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

return { AssertionError, explain };
