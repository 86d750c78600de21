// Of node's `assert`: throws, rejects and their opposites.

const { AssertionError, explain } = require('assertion_error');
const { isDeepStrictEqual } = require('deep_equal');
const { describe, requireType, withCode, wrongType, wrongValue } = require('errors');
const { isNativeError, isPromise, isRegExp } = require('types');

const VALIDATORS = 'of type function or an instance of Error, RegExp, or Object';

const inspect = (value, options) => require('inspect')(value, options);
const isError = (value) => isNativeError(value) || value instanceof Error;
const isErrorClass = (candidate) => Object.prototype.isPrototypeOf.call(Error, candidate);
const isInstance = (error, Class) => Class.prototype !== undefined && error instanceof Class;
const explainDifference = (actual, expected) => explain({ actual, expected, operator: 'deepStrictEqual' });

// Each of the next four says why `error` is not what was expected, or gives undefined if it is.

function objectionOfPattern(error, pattern) {
  if (pattern.exec(String(error)) !== null) return undefined;
  return `The input did not match the regular expression ${inspect(pattern)}. Input:\n\n${inspect(String(error))}\n`;
}

function objectionOfClass(error, Class) {
  const start = `The error is expected to be an instance of "${Class.name}". Received`;
  if (!isError(error)) return `${start} "${inspect(error, { depth: -1 })}"`;
  return `${start} "${error.constructor?.name || error.name}"${error.message ? `\n\nError message:\n\n${error.message}` : ''}`;
}

function objectionOfFunction(error, validate) {
  if (isInstance(error, validate)) return undefined;
  if (isErrorClass(validate)) return objectionOfClass(error, validate);
  const verdict = validate.call({}, error);
  if (verdict === true) return undefined;
  const start = `The ${validate.name ? `"${validate.name}" ` : ''}validation function is expected to return "true"`;
  return `${start}. Received ${inspect(verdict)}${isError(error) ? `\n\nCaught error:\n\n${error}` : ''}`;
}

// The properties in question, under the name by which node shows them.
class Comparison {}

function objectionOfObject(error, expected) {
  if (typeof error !== 'object' || error === null) return explainDifference(error, expected);
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  if (keys.length === 0) throw wrongValue('error', 'may not be an empty object', expected);
  const matches = (key) =>
    typeof error[key] === 'string' && isRegExp(expected[key]) && expected[key].exec(error[key]) !== null;
  const unmet = keys.filter((key) => !matches(key) && !(key in error && isDeepStrictEqual(error[key], expected[key])));
  if (unmet.length === 0) return undefined;
  const [ours, theirs] = [new Comparison(), new Comparison()];
  for (const key of keys) {
    if (key in error) ours[key] = error[key];
    theirs[key] = (unmet.includes(key) ? expected : error)[key];
  }
  return explainDifference(ours, theirs);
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

function promiseOf(block) {
  const isPromiseLike = (value) =>
    isPromise(value) ||
    (typeof value === 'object' && typeof value?.then === 'function' && typeof value.catch === 'function');
  if (isPromiseLike(block)) return block;
  if (typeof block !== 'function') throw wrongType('promiseFn', 'of type function or an instance of Promise', block);
  const result = block();
  if (isPromiseLike(result)) return result;
  const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describe(result)}.`;
  throw withCode(new TypeError(message), 'ERR_INVALID_RETURN_VALUE');
}

async function settledOutcomeOf(block) {
  const promise = promiseOf(block);
  try {
    await promise;
    return null;
  } catch (error) {
    return { error };
  }
}

// A string in the place of the expectation is the message. One that repeats the error was meant as an expectation.
function refuseAmbiguous(error, message) {
  const isRecord = typeof error === 'object' && error !== null;
  if ((isRecord ? error.message : error) !== message) return;
  const reason = `The error ${isRecord ? 'message ' : ''}"${message}" is identical to the message.`;
  throw withCode(new TypeError(`The "error/message" argument is ambiguous. ${reason}`), 'ERR_AMBIGUOUS_ARGUMENT');
}

function expectFailure(operator, noun, outcome, given) {
  let [expected, message] = given;
  if (typeof expected === 'string' && given.length === 1) {
    if (outcome) refuseAmbiguous(outcome.error, expected);
    [expected, message] = [undefined, expected];
  }
  if (!['undefined', 'object', 'function'].includes(typeof expected)) throw wrongType('error', VALIDATORS, expected);
  if (outcome === null) {
    const name = expected?.name ? ` (${expected.name})` : '';
    throw new AssertionError({
      expected,
      operator,
      message: `Missing expected ${noun}${name}${message ? `: ${message}` : '.'}`,
    });
  }
  if (!expected) return;
  const objectionOf =
    typeof expected === 'function' ? objectionOfFunction : isRegExp(expected) ? objectionOfPattern : objectionOfObject;
  const objection = objectionOf(outcome.error, expected);
  if (objection === undefined) return;
  if (message instanceof Error && objectionOf === objectionOfObject) throw message;
  const failure = new AssertionError({ actual: outcome.error, expected, operator, message: message || objection });
  throw Object.assign(failure, { generatedMessage: !message });
}

function isOfUnwantedSort(error, unwanted) {
  if (isRegExp(unwanted)) return unwanted.exec(String(error)) !== null;
  if (typeof unwanted !== 'function')
    throw wrongType('expected', 'of type function or an instance of RegExp', unwanted);
  return isInstance(error, unwanted) || (!isErrorClass(unwanted) && unwanted.call({}, error) === true);
}

function expectSuccess(operator, noun, outcome, [unwanted, message]) {
  if (outcome === null) return;
  if (typeof unwanted === 'string') [unwanted, message] = [undefined, unwanted];
  if (unwanted && !isOfUnwantedSort(outcome.error, unwanted)) throw outcome.error;
  const explanation = `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${outcome.error?.message}"`;
  throw new AssertionError({ actual: outcome.error, expected: unwanted, operator, message: explanation });
}

return {
  throws: (block, ...given) => expectFailure('throws', 'exception', outcomeOf(block), given),
  doesNotThrow: (block, ...given) => expectSuccess('doesNotThrow', 'exception', outcomeOf(block), given),
  rejects: async (block, ...given) => expectFailure('rejects', 'rejection', await settledOutcomeOf(block), given),
  doesNotReject: async (block, ...given) =>
    expectSuccess('doesNotReject', 'rejection', await settledOutcomeOf(block), given),
};
