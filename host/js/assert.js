// Node's `assert`.

const { AssertionError } = require('assertion_error');
const { isDeepEqual, isDeepStrictEqual, isLooselyEqual } = require('deep_equal');
const { missingArguments, wrongType } = require('errors');
const { isRegExp } = require('types');

const inspect = (value) => require('inspect')(value);

// `fallback` serves when the caller gave no message; without either, AssertionError words one.
function raise(message, details, fallback) {
  if (message instanceof Error) throw message;
  throw Object.assign(new AssertionError({ ...details, message: message ?? fallback }), { generatedMessage: !message });
}

function comparison(operator, compare, wanted) {
  return (...given) => {
    if (given.length < 2) throw missingArguments('actual', 'expected');
    const [actual, expected, message] = given;
    if (compare(actual, expected) !== wanted) raise(message, { actual, expected, operator });
  };
}

function matcher(operator, wanted, complaint) {
  return (actual, expected, message) => {
    if (!isRegExp(expected)) throw wrongType('regexp', 'an instance of RegExp', expected);
    const details = { actual, expected, operator };
    if (typeof actual !== 'string') raise(message, details, wrongType('string', 'of type string', actual).message);
    if ((expected.exec(actual) !== null) === wanted) return;
    raise(
      message,
      details,
      `The input ${complaint} the regular expression ${inspect(expected)}. Input:\n\n${inspect(actual)}\n`,
    );
  };
}

function ok(...given) {
  const [actual, message] = given;
  const fallback =
    given.length === 0 ? 'No value argument passed to `assert.ok()`' : 'The expression evaluated to a falsy value';
  if (!actual) raise(message, { actual, expected: true, operator: '==' }, fallback);
}

// With more than one argument, it is the old (actual, expected, message, operator).
function fail(...given) {
  if (given.length < 2) raise(given[0], { operator: 'fail' }, 'Failed');
  const [actual, expected, message, operator = given.length === 2 ? '!=' : 'fail'] = given;
  raise(message, { actual, expected, operator });
}

function ifError(actual) {
  if (actual === null || actual === undefined) return;
  const hasMessage = typeof actual === 'object' && typeof actual.message === 'string';
  const shown = hasMessage ? actual.message || actual.constructor?.name : inspect(actual);
  raise(`ifError got unwanted exception: ${shown}`, { actual, expected: null, operator: 'ifError' });
}

const looseChecks = {
  AssertionError,
  ok,
  fail,
  ifError,
  equal: comparison('==', isLooselyEqual, true),
  notEqual: comparison('!=', isLooselyEqual, false),
  strictEqual: comparison('strictEqual', Object.is, true),
  notStrictEqual: comparison('notStrictEqual', Object.is, false),
  deepEqual: comparison('deepEqual', isDeepEqual, true),
  notDeepEqual: comparison('notDeepEqual', isDeepEqual, false),
  deepStrictEqual: comparison('deepStrictEqual', isDeepStrictEqual, true),
  notDeepStrictEqual: comparison('notDeepStrictEqual', isDeepStrictEqual, false),
  match: matcher('match', true, 'did not match'),
  doesNotMatch: matcher('doesNotMatch', false, 'was expected to not match'),
  ...require('assert_throws'),
  ...require('exports').refusals('node:assert', 'CallTracker'),
};

const strict = Object.assign((...given) => ok(...given), looseChecks, {
  equal: looseChecks.strictEqual,
  notEqual: looseChecks.notStrictEqual,
  deepEqual: looseChecks.deepStrictEqual,
  notDeepEqual: looseChecks.notDeepStrictEqual,
});
strict.strict = strict;

return Object.assign(ok, looseChecks, { strict });
