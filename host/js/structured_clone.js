// structuredClone. It reads what an object really holds, so a subclass or a changed prototype makes no difference.

const { missingArguments, webError, wrongType } = require('errors');

const ERRORS = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const VIEWS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
};
const TypedArray = Object.getPrototypeOf(Uint8Array);

const { getOwnPropertyDescriptor, hasOwn } = Object;
const builtinGet = (Class, key, object) => Reflect.get(Class.prototype, key, object);
const defineHidden = (object, key, value) =>
  Object.defineProperty(object, key, { value, writable: true, configurable: true });

function refusal(value) {
  const isNamedByText = typeof value === 'function' || typeof value === 'symbol';
  const name = isNamedByText ? String(value) : `#<${native.isProxy(value) ? 'Object' : native.kindOf(value)}>`;
  return webError(`${name} could not be cloned.`, 'DataCloneError');
}

class Cloner {
  copies = new Map();

  copyOf(value) {
    if (typeof value === 'symbol') throw refusal(value);
    if (Object(value) !== value) return value;
    let copy = this.copies.get(value);
    if (copy) return copy;
    // process.env is the one proxy that node would not see as such.
    const kind = native.isProxy(value) && value === require('environment') ? 'Object' : native.kindOf(value);
    copy = this.start(value, kind);
    this.copies.set(value, copy);
    this.fill(copy, value, kind);
    return copy;
  }

  // The copy of an object, still without what may lead back to it.
  start(value, kind) {
    switch (kind) {
      case 'Object':
        return {};
      case 'Array':
        return new Array(value.length);
      case 'Map':
        return new Map();
      case 'Set':
        return new Set();
      case 'Date':
        return new Date(value);
      case 'RegExp':
        return new RegExp(value);
      case 'PrimitiveWrapper':
      case 'StringWrapper':
        return Object(this.copyOf(native.unbox(value)));
      case 'ArrayBuffer':
        return this.buffer(value);
      case 'TypedArray':
        return this.view(value, TypedArray, VIEWS[builtinGet(TypedArray, Symbol.toStringTag, value)], 'length');
      case 'DataView':
        return this.view(value, DataView, DataView, 'byteLength');
      case 'Error':
        return this.error(value);
      default:
        throw refusal(value);
    }
  }

  buffer(value) {
    const get = (key) => builtinGet(ArrayBuffer, key, value);
    if (get('detached'))
      throw new DOMException('An ArrayBuffer is detached and could not be cloned.', 'DataCloneError');
    const copy = new ArrayBuffer(
      get('byteLength'),
      get('resizable') ? { maxByteLength: get('maxByteLength') } : undefined,
    );
    new Uint8Array(copy).set(new Uint8Array(value));
    return copy;
  }

  view(value, Base, Class, lengthKey) {
    const [buffer, offset, length] = ['buffer', 'byteOffset', lengthKey].map((key) => builtinGet(Base, key, value));
    return new Class(this.copyOf(buffer), offset, length);
  }

  error(value) {
    const copy = new (ERRORS[value.name] ?? Error)();
    const message = getOwnPropertyDescriptor(value, 'message');
    if (message && 'value' in message) defineHidden(copy, 'message', `${message.value}`);
    const { stack } = value;
    return defineHidden(copy, 'stack', typeof stack === 'string' ? stack : undefined);
  }

  // Entries and keys are listed first, since a getter may change them.
  fill(copy, value, kind) {
    if (kind === 'Map') {
      for (const [key, item] of [...Map.prototype.entries.call(value)]) copy.set(this.copyOf(key), this.copyOf(item));
    } else if (kind === 'Set') {
      for (const item of [...Set.prototype.values.call(value)]) copy.add(this.copyOf(item));
    } else if (kind === 'Error') {
      const cause = getOwnPropertyDescriptor(value, 'cause');
      if (cause && 'value' in cause) defineHidden(copy, 'cause', this.copyOf(cause.value));
    } else if (kind === 'Object' || kind === 'Array') {
      for (const key of Object.keys(value)) {
        if (hasOwn(value, key)) %CreateDataProperty(copy, key, this.copyOf(value[key]));
      }
    }
  }
}

return function structuredClone(value, options = undefined) {
  if (arguments.length === 0) throw missingArguments('value');
  if (options !== undefined && typeof options !== 'object' && typeof options !== 'function')
    throw wrongType('options', 'of type object', options);
  const moved = Array.from(options?.transfer ?? []);
  if (
    moved.some((buffer) => native.kindOf(buffer) !== 'ArrayBuffer' || buffer.detached) ||
    new Set(moved).size < moved.length
  ) {
    throw webError('The transfer list must hold distinct ArrayBuffers that are not detached.', 'DataCloneError');
  }
  const copy = new Cloner().copyOf(value);
  for (const buffer of moved) buffer.transfer(0);
  return copy;
};
