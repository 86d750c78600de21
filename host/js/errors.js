// Errors with node's codes, and the checks of arguments that throw them.

const LONGEST_SHOWN_STRING = 28;

const inspect = (value, options) => require('inspect')(value, options);

function withCode(error, code) {
  error.code = code;
  return error;
}

function describe(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object')
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : inspect(value, { depth: -1 });
  const isLong = typeof value === 'string' && value.length > LONGEST_SHOWN_STRING;
  return `type ${typeof value} (${inspect(isLong ? `${value.slice(0, LONGEST_SHOWN_STRING - 3)}...` : value)})`;
}

const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

function wrongType(name, wanted, value) {
  const message = `The "${name}" ${roleOf(name)} must be ${wanted}. Received ${describe(value)}`;
  return withCode(new TypeError(message), 'ERR_INVALID_ARG_TYPE');
}

function wrongValue(name, reason, value) {
  return withCode(
    new TypeError(`The ${roleOf(name)} '${name}' ${reason}. Received ${inspect(value)}`),
    'ERR_INVALID_ARG_VALUE',
  );
}

function outOfRange(name, range, value) {
  const shown = inspect(value, { numericSeparator: value > 2 ** 32 || value < -(2 ** 32) });
  return withCode(
    new RangeError(`The value of "${name}" is out of range. It must be ${range}. Received ${shown}`),
    'ERR_OUT_OF_RANGE',
  );
}

function missingArguments(...names) {
  const message = `The ${names.map((name) => `"${name}"`).join(' and ')} argument${names.length > 1 ? 's' : ''} must be specified`;
  return withCode(new TypeError(message), 'ERR_MISSING_ARGS');
}

// For what node does and Seafan does not, so that it is never quietly left undone.
const unsupported = (what) =>
  withCode(new Error(`Seafan does not support ${what}`), 'ERR_FEATURE_UNAVAILABLE_ON_PLATFORM');

const webError = (message, name) => new (require('web/dom_exception').DOMException)(message, name);

// What node's own functions fail with once `signal` is aborted.
function abortError(signal) {
  const error = new Error('The operation was aborted', signal && { cause: signal.reason });
  return Object.assign(withCode(error, 'ABORT_ERR'), { name: 'AbortError' });
}

// It may be undefined.
function requireSignal(name, value) {
  if (value !== undefined && !('aborted' in Object(value))) throw wrongType(name, 'an instance of AbortSignal', value);
  return value;
}

function requireType(name, type, value) {
  if (typeof value !== type) throw wrongType(name, `of type ${type}`, value);
  return value;
}

function requireObject(name, value) {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw wrongType(name, 'of type object', value);
  return value;
}

function requireInteger(name, value, least, most) {
  if (!Number.isInteger(requireType(name, 'number', value))) throw outOfRange(name, 'an integer', value);
  if (value < least || value > most) throw outOfRange(name, `>= ${least} && <= ${most}`, value);
  return value;
}

return {
  abortError,
  describe,
  missingArguments,
  outOfRange,
  requireInteger,
  requireObject,
  requireSignal,
  requireType,
  unsupported,
  webError,
  withCode,
  wrongType,
  wrongValue,
};
