// The common parts of node's `util`.

const { requireType, wrongType } = require('errors');
const { TextEncoder, TextDecoder } = require('text_coding');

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

return {
  inspect: require('inspect'),
  format: require('format'),
  isDeepStrictEqual: require('deep_equal').isDeepStrictEqual,
  isArray: Array.isArray,
  promisify,
  inherits,
  deprecate,
  types: require('types'),
  TextEncoder,
  TextDecoder,
};
