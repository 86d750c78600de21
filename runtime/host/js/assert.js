// Node's `assert`.

const { isDeepEqual, isDeepStrictEqual } = require('deep_equal');
const { requireType } = require('errors');

const SHOWN_IN_FULL = { compact: false, depth: 1000, maxArrayLength: null, sorted: true, breakLength: Infinity };
const show = (value) => require('inspect')(value, SHOWN_IN_FULL);

class AssertionError extends Error {
  constructor({ message, actual, expected, operator }) {
    super(message ?? `${show(actual)} ${operator} ${show(expected)}`);
    Object.assign(this, { generatedMessage: message === undefined, code: 'ERR_ASSERTION', actual, expected, operator });
    this.stack = `${this}${this.stack.slice(this.stack.indexOf(this.message) + this.message.length)}`;
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}
Object.defineProperty(AssertionError.prototype, 'name', { value: 'AssertionError', writable: true, configurable: true });

// `details.message` serves when the caller gave none.
function raise(message, details) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ ...details, message: message ?? details.message });
  error.generatedMessage = message === undefined;
  throw error;
}

// The lines between the common start and the common end, marked + and -.
function difference(actual, expected) {
  const [left, right] = [show(actual).split('\n'), show(expected).split('\n')];
  if (left.length + right.length === 2 && left[0].length + right[0].length <= 12 && left[0] !== right[0]) {
    return `\n${left[0]} !== ${right[0]}\n`;
  }
  const [start, end] = [[], []];
  while (left.length > 0 && left.at(-1) === right.at(-1)) end.unshift((right.pop(), left.pop()));
  while (left.length > 0 && left[0] === right[0]) start.push((right.shift(), left.shift()));
  const marked = (mark, lines) => lines.map((line) => `${mark} ${line}`);
  const lines = [...marked(' ', start), ...marked('+', left), ...marked('-', right), ...marked(' ', end)];
  return `+ actual - expected\n\n${lines.join('\n')}`;
}

const differing = (heading) => (actual, expected) => `${heading}\n${difference(actual, expected)}`;
const quoting = (heading) => (actual) => `${heading}${show(actual).length > 5 ? '\n\n' : ' '}${show(actual)}`;
const not = (test) => (a, b) => !test(a, b);
const isLooselyEqual = (a, b) => a == b || (a !== a && b !== b);
const matches = (text, pattern) => typeof text === 'string' && pattern.test(text);

function comparison(operator, holds, explain) {
  return (actual, expected, message) => {
    if (!holds(actual, expected)) raise(message, { actual, expected, operator, message: explain?.(actual, expected) });
  };
}

function meetsExpectation(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') {
    if (expected.prototype !== undefined && error instanceof expected) return true;
    return expected !== Error && !Object.prototype.isPrototypeOf.call(Error, expected) && expected.call({}, error) === true;
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  const agrees = (actual, wanted) => (wanted instanceof RegExp && matches(actual, wanted)) || isDeepStrictEqual(actual, wanted);
  return Object(error) === error && keys.every((key) => key in error && agrees(error[key], expected[key]));
}

// An outcome is null, or { error }.
function outcomeOf(block) {
  requireType('fn', 'function', block);
  try {
    block();
    return null;
  } catch (error) {
    return { error };
  }
}

async function settledOutcomeOf(block) {
  return (typeof block === 'function' ? block() : block).then(
    () => null,
    (error) => ({ error }),
  );
}

function expectFailure(operator, noun, outcome, expected, message) {
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  if (outcome === null) {
    const name = expected?.name ? ` (${expected.name})` : '';
    raise(undefined, { expected, operator, message: `Missing expected ${noun}${name}${message ? `: ${message}` : '.'}` });
  }
  if (expected === undefined || meetsExpectation(outcome.error, expected)) return;
  const explanation = `The ${noun} does not match ${show(expected)}. Received:\n\n${String(outcome.error)}`;
  raise(message, { actual: outcome.error, expected, operator, message: explanation });
}

function expectSuccess(operator, noun, outcome, expected, message) {
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  if (outcome === null) return;
  if (expected !== undefined && !meetsExpectation(outcome.error, expected)) throw outcome.error;
  const explanation = `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${outcome.error?.message}"`;
  raise(undefined, { actual: outcome.error, expected, operator, message: explanation });
}

function ok(actual, message) {
  if (!actual) raise(message, { actual, expected: true, operator: '==', message: 'The expression evaluated to a falsy value' });
}

const looseChecks = {
  AssertionError,
  ok,
  fail: (message) => raise(message, { operator: 'fail', message: 'Failed' }),
  equal: comparison('==', isLooselyEqual),
  notEqual: comparison('!=', not(isLooselyEqual)),
  strictEqual: comparison('strictEqual', Object.is, differing('Expected values to be strictly equal:')),
  notStrictEqual: comparison('notStrictEqual', not(Object.is), quoting('Expected "actual" to be strictly unequal to:')),
  deepEqual: comparison('deepEqual', isDeepEqual, differing('Expected values to be loosely deep-equal:')),
  notDeepEqual: comparison('notDeepEqual', not(isDeepEqual), quoting('Expected "actual" not to be loosely deep-equal to:')),
  deepStrictEqual: comparison('deepStrictEqual', isDeepStrictEqual, differing('Expected values to be strictly deep-equal:')),
  notDeepStrictEqual: comparison(
    'notDeepStrictEqual',
    not(isDeepStrictEqual),
    quoting('Expected "actual" not to be strictly deep-equal to:'),
  ),
  match: comparison('match', matches, (text, pattern) => {
    return `The input did not match the regular expression ${pattern}. Input:\n\n${show(text)}\n`;
  }),
  doesNotMatch: comparison('doesNotMatch', not(matches), (text, pattern) => {
    return `The input was expected to not match the regular expression ${pattern}. Input:\n\n${show(text)}\n`;
  }),
  throws: (block, ...rest) => expectFailure('throws', 'exception', outcomeOf(block), ...rest),
  doesNotThrow: (block, ...rest) => expectSuccess('doesNotThrow', 'exception', outcomeOf(block), ...rest),
  rejects: async (block, ...rest) => expectFailure('rejects', 'rejection', await settledOutcomeOf(block), ...rest),
  doesNotReject: async (block, ...rest) => expectSuccess('doesNotReject', 'rejection', await settledOutcomeOf(block), ...rest),
  ifError(actual) {
    if (actual === null || actual === undefined) return;
    const message = `ifError got unwanted exception: ${actual.message ?? show(actual)}`;
    raise(undefined, { actual, expected: null, operator: 'ifError', message });
  },
};

const strict = Object.assign((actual, message) => ok(actual, message), looseChecks, {
  equal: looseChecks.strictEqual,
  notEqual: looseChecks.notStrictEqual,
  deepEqual: looseChecks.deepStrictEqual,
  notDeepEqual: looseChecks.notDeepStrictEqual,
});
strict.strict = strict;

return Object.assign(ok, looseChecks, { strict });
