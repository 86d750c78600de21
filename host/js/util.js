// Node's `util`.

const { outOfRange, requireObject, requireSignal, requireType, withCode, wrongType } = require('errors');
const { refusals, withLazyExports } = require('exports');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
const warnedCodes = new Set();

function promisify(original) {
  const markedAsDone = (result) => Object.defineProperty(result, PROMISIFIED, { value: result, configurable: true });
  const custom = requireType('original', 'function', original)[PROMISIFIED];
  if (custom) return markedAsDone(requireType('util.promisify.custom', 'function', custom));
  function promisified(...values) {
    return new Promise((resolve, reject) => {
      Reflect.apply(original, this, [...values, (error, result) => (error ? reject(error) : resolve(result))]);
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  return Object.defineProperties(markedAsDone(promisified), Object.getOwnPropertyDescriptors(original));
}
promisify.custom = PROMISIFIED;

function inherits(constructor, parent) {
  if (constructor === undefined || constructor === null) throw wrongType('ctor', 'of type function', constructor);
  if (parent === undefined || parent === null) throw wrongType('superCtor', 'of type function', parent);
  if (parent.prototype === undefined) throw wrongType('superCtor.prototype', 'of type object', undefined);
  Object.defineProperty(constructor, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(constructor.prototype, parent.prototype);
}

// It warns once for each function, or for each code.
function deprecate(original, message, code = undefined) {
  if (code !== undefined) requireType('code', 'string', code);
  let hasWarned = false;
  function deprecated(...values) {
    if (!hasWarned && !warnedCodes.has(code) && !require('process').noDeprecation) {
      if (code !== undefined) warnedCodes.add(code);
      require('process').emitWarning(message, 'DeprecationWarning', code);
    }
    hasWarned = true;
    return new.target ? Reflect.construct(original, values, new.target) : Reflect.apply(original, this, values);
  }
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.setPrototypeOf(deprecated, original);
}

function callbackify(original) {
  requireType('original', 'function', original);
  const asError = (reason) =>
    reason ||
    Object.assign(withCode(new Error('Promise was rejected with falsy value'), 'ERR_FALSY_VALUE_REJECTION'), {
      reason,
    });
  function callbackified(...values) {
    const callback = requireType('last argument', 'function', values.pop());
    const answer = (...results) => native.nextTick(() => Reflect.apply(callback, this, results));
    Reflect.apply(original, this, values).then(
      (result) => answer(null, result),
      (reason) => answer(asError(reason)),
    );
  }
  return Object.defineProperties(callbackified, {
    name: { value: `${original.name}Callbackified` },
    length: { value: original.length + 1 },
  });
}

const format = (...values) => require('format')(undefined, ...values);

// It prints only if NODE_DEBUG names the section. There, commas separate names and "*" stands for anything.
function debuglog(section, whenFirstUsed = undefined) {
  const process = require('process');
  const names = (process.env.NODE_DEBUG ?? '')
    .replace(/[^\w,*]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll(',', '|');
  const enabled = names !== '' && new RegExp(`^(${names})$`, 'i').test(section);
  const print = (...values) =>
    void (enabled && process.stderr.write(`${section.toUpperCase()} ${process.pid}: ${format(...values)}\n`));
  let isUsed = false;
  function log(...values) {
    if (!isUsed) whenFirstUsed?.(print);
    isUsed = true;
    print(...values);
  }
  return Object.assign(log, { enabled });
}

function getSystemErrorName(errno) {
  if (!Number.isSafeInteger(requireType('err', 'number', errno)) || errno >= 0)
    throw outOfRange('err', 'a negative integer', errno);
  return native.describeErrno(-errno)?.[0] ?? `Unknown system error ${errno}`;
}

async function aborted(signal) {
  if (!requireSignal('signal', signal ?? null).aborted) await require('events').once(signal, 'abort');
}

const util = {
  _extend: (target, source) => (typeof source === 'object' ? Object.assign(target, source) : target),
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  format,
  formatWithOptions: (options, ...values) => require('format')(requireObject('inspectOptions', options), ...values),
  getSystemErrorName,
  inherits,
  isDeepStrictEqual: (first, second) => require('deep_equal').isDeepStrictEqual(first, second),
  parseArgs: (config) => require('util/parse_args')(config),
  promisify,
  stripVTControlCharacters: (text) => require('util/colors').stripVTControlCharacters(text),
  styleText: (style, text, options) => require('util/colors').styleText(style, text, options),
  toUSVString: (value) => `${value}`.toWellFormed(),
  types: require('types'),
  ...require('util/type_tests'),
  ...refusals(
    'node:util',
    'MIMEParams MIMEType getSystemErrorMap log parseEnv transferableAbortController transferableAbortSignal',
  ),
};
return withLazyExports(util, {
  TextDecoder: () => require('text_coding').TextDecoder,
  TextEncoder: () => require('text_coding').TextEncoder,
  inspect: () => require('inspect'),
});
