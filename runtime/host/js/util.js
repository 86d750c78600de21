// The common parts of node's `util`.

const { requireType } = require('errors');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

function promisify(original) {
  requireType('original', 'function', original);
  if (original[PROMISIFIED]) return original[PROMISIFIED];
  if (original === require('timers').setTimeout) return (delay, value) => new Promise((resolve) => original(resolve, delay, value));
  return function (...values) {
    return new Promise((resolve, reject) => {
      original.call(this, ...values, (error, result) => (error ? reject(error) : resolve(result)));
    });
  };
}
promisify.custom = PROMISIFIED;

function inherits(constructor, parent) {
  requireType('ctor', 'function', constructor);
  requireType('superCtor', 'function', parent);
  Object.defineProperty(constructor, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(constructor.prototype, parent.prototype);
}

function deprecate(original, message) {
  let hasWarned = false;
  return function (...values) {
    if (!hasWarned) native.write(2, `DeprecationWarning: ${message}\n`);
    hasWarned = true;
    return new.target ? new original(...values) : original.apply(this, values);
  };
}

const isKind = (...kinds) => (value) => kinds.includes(native.kindOf(value));
const isTagged = (kind, tag) => (value) => native.kindOf(value) === kind && tag.test(value[Symbol.toStringTag]);

const types = {
  isArgumentsObject: isKind('Arguments', 'MappedArguments'),
  isAnyArrayBuffer: isKind('ArrayBuffer'),
  isArrayBufferView: isKind('TypedArray', 'DataView'),
  isAsyncFunction: isTagged('Function', /^Async/),
  isBoxedPrimitive: isKind('PrimitiveWrapper', 'StringWrapper'),
  isGeneratorFunction: isTagged('Function', /Generator/),
  isGeneratorObject: isKind('Generator', 'AsyncGenerator'),
  isNativeError: isKind('Error'),
  isProxy: isKind('Proxy', 'CallableProxy'),
  isUint8Array: isTagged('TypedArray', /^Uint8Array$/),
};
for (const kind of ['ArrayBuffer', 'DataView', 'Date', 'Map', 'Promise', 'RegExp', 'Set', 'TypedArray', 'WeakMap', 'WeakSet']) {
  types[`is${kind}`] = isKind(kind);
}

return {
  inspect: require('inspect'),
  format: require('format'),
  isDeepStrictEqual: require('deep_equal').isDeepStrictEqual,
  isArray: Array.isArray,
  promisify,
  inherits,
  deprecate,
  types,
  ...require('text_coding'),
};
