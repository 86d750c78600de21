// Node's `buffer`: the class Buffer, and base64 as the web has it.

const { methods, requireBytes } = require('buffer_methods');
const { ENCODINGS, encodingNamed, findEncoding } = require('encodings');
const {
  describe,
  missingArguments,
  outOfRange,
  requireInteger,
  requireType,
  webError,
  withCode,
  wrongType,
} = require('errors');
const { isArrayBuffer, isTypedArray } = require('types');

const { maxByteLength: MAX_LENGTH, maxStringLength: MAX_STRING_LENGTH } = native.sizeLimits();
const INSPECT = Symbol.for('nodejs.util.inspect.custom');

// Buffer can be called without `new`, so this class makes its instances.
class Bytes extends Uint8Array {}

function Buffer(value, encodingOrOffset, length) {
  if (typeof value !== 'number') return from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw wrongType('string', 'of type string', value);
  return allocate(value);
}

function allocate(size) {
  if (!(requireType('size', 'number', size) >= 0 && size <= MAX_LENGTH))
    throw outOfRange('size', `>= 0 && <= ${MAX_LENGTH}`, size);
  return new Bytes(size);
}

const sharing = (view) => new Bytes(view.buffer, view.byteOffset, view.byteLength);

function overArrayBuffer(buffer, givenOffset, givenLength) {
  const outside = (name) =>
    withCode(new RangeError(`"${name}" is outside of buffer bounds`), 'ERR_BUFFER_OUT_OF_BOUNDS');
  const offset = +givenOffset || 0;
  if (offset > buffer.byteLength) throw outside('offset');
  if (givenLength === undefined) return new Bytes(buffer, offset);
  const length = Math.max(+givenLength || 0, 0);
  if (offset + length > buffer.byteLength) throw outside('length');
  return new Bytes(buffer, offset, length);
}

// Not through its iterator, if it has one.
function fromArrayLike(list) {
  const bytes = new Bytes(typeof list.length === 'number' && list.length > 0 ? list.length : 0);
  if (bytes.length > 0) bytes.set(list);
  return bytes;
}

function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') {
    return sharing(
      encodingNamed((typeof encodingOrOffset === 'string' && encodingOrOffset) || undefined).encode(value),
    );
  }
  if (isArrayBuffer(value)) return overArrayBuffer(value, encodingOrOffset, length);
  if (typeof value === 'object' && value !== null) {
    const inner = value.valueOf?.();
    if (inner !== value && inner !== null && ['string', 'object'].includes(typeof inner))
      return from(inner, encodingOrOffset, length);
    if (value.length !== undefined || isArrayBuffer(value.buffer)) return fromArrayLike(value);
    if (value.type === 'Buffer' && Array.isArray(value.data)) return fromArrayLike(value.data);
    const text = value[Symbol.toPrimitive]?.('string');
    if (typeof text === 'string') return from(text, encodingOrOffset);
  }
  const wanted = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
  throw withCode(
    new TypeError(`The first argument must be ${wanted}. Received ${describe(value)}`),
    'ERR_INVALID_ARG_TYPE',
  );
}

function concat(list, totalLength) {
  if (!Array.isArray(list)) throw wrongType('list', 'an instance of Array', list);
  if (list.length === 0) return new Bytes(0);
  const parts = Array.from(list, (bytes, index) => requireBytes(`list[${index}]`, bytes));
  const sum = () => parts.reduce((total, { length }) => total + length, 0);
  const whole = new Bytes(totalLength === undefined ? sum() : requireInteger('length', totalLength, 0, MAX_LENGTH));
  parts.reduce((offset, bytes) => offset + methods.copy.call(bytes, whole, offset), 0);
  return whole;
}

// As in node, text in base64 or hex is taken to be well formed.
function byteLength(value, encodingName) {
  if (ArrayBuffer.isView(value) || isArrayBuffer(value)) return value.byteLength;
  if (typeof value !== 'string')
    throw wrongType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
  const encoding = findEncoding(encodingName) ?? ENCODINGS.utf8;
  if (encoding === ENCODINGS.hex) return value.length >>> 1;
  if (encoding === ENCODINGS.base64 || encoding === ENCODINGS.base64url)
    return (value.replace(/==?$/, '').length * 3) >>> 2;
  return encoding.encode(value).length;
}

function copyBytesFrom(view, offset = 0, length = MAX_LENGTH) {
  if (!isTypedArray(view)) throw wrongType('view', 'an instance of TypedArray', view);
  const start = requireInteger('offset', offset, 0, Number.MAX_SAFE_INTEGER);
  return new Bytes(sharing(view.subarray(start, start + requireInteger('length', length, 0, Number.MAX_SAFE_INTEGER))));
}

function subarray(start, end) {
  const position = (index) => (index < 0 ? Math.max(this.length + index, 0) : Math.min(index || 0, this.length));
  const first = position(Math.trunc(start));
  const last = end === undefined ? this.length : position(Math.trunc(end));
  return new Bytes(this.buffer, this.byteOffset + first, Math.max(last - first, 0));
}

function show(depth, options) {
  const shown = Array.from(this.subarray(0, exported.INSPECT_MAX_BYTES), (byte) => byte.toString(16).padStart(2, '0'));
  const hidden = this.length - shown.length;
  const parts = [shown.join(' ') + (hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : '')];
  const keys = options ? native.namedKeys(this, options.showHidden) : [];
  if (keys.length > 0) {
    const properties = Object.fromEntries(keys.map((key) => [key, this[key]]));
    parts.push(
      require('inspect')(properties, { ...options, breakLength: Infinity, compact: true }).slice(
        '{ '.length,
        -' }'.length,
      ),
    );
  }
  return `<${this.constructor.name} ${parts.filter(Boolean).join(', ')}>`;
}

Object.setPrototypeOf(Buffer, Uint8Array);
Buffer.prototype = Object.assign(Bytes.prototype, require('buffer_numbers'), methods, {
  constructor: Buffer,
  subarray,
  slice: subarray,
  toLocaleString: methods.toString,
  inspect: show,
  [INSPECT]: show,
});
Object.assign(Buffer, {
  poolSize: 8192,
  from,
  copyBytesFrom,
  of: (...bytes) => new Bytes(bytes),
  alloc: (size, fill, encoding) =>
    fill === undefined || size === 0 ? allocate(size) : allocate(size).fill(fill, 0, undefined, encoding),
  allocUnsafe: allocate,
  allocUnsafeSlow: allocate,
  isBuffer: (value) => value instanceof Buffer,
  compare: (first, second) => native.compareBytes(requireBytes('buf1', first), requireBytes('buf2', second)),
  isEncoding: (name) => typeof name === 'string' && findEncoding(name) !== undefined,
  concat,
  byteLength,
});

function btoa(data) {
  if (arguments.length === 0) throw missingArguments('input');
  const text = `${data}`;
  if (/[^\0-\xff]/.test(text)) throw webError('Invalid character', 'InvalidCharacterError');
  return ENCODINGS.base64.decode(ENCODINGS.latin1.encode(text));
}

function atob(data) {
  if (arguments.length === 0) throw missingArguments('input');
  let text = `${data}`.replace(/[\t\n\f\r ]/g, '');
  if (text.length % 4 === 0) text = text.replace(/==?$/, '');
  if (/[^A-Za-z0-9+/]/.test(text)) throw webError('Invalid character', 'InvalidCharacterError');
  if (text.length % 4 === 1)
    throw webError('The string to be decoded is not correctly encoded.', 'InvalidCharacterError');
  return ENCODINGS.latin1.decode(ENCODINGS.base64.encode(text));
}

function bytesIn(input) {
  if (isArrayBuffer(input)) return new Bytes(input);
  if (isTypedArray(input)) return sharing(input);
  throw wrongType('input', 'an instance of ArrayBuffer, Buffer, or TypedArray', input);
}

function SlowBuffer(size) {
  return allocate(size);
}
SlowBuffer.prototype = Buffer.prototype;

const exported = {
  Buffer,
  SlowBuffer,
  atob,
  btoa,
  isAscii: (input) => bytesIn(input).every((byte) => byte < 0x80),
  isUtf8: (input) => native.decode(bytesIn(input), 'utf-8', true, false) !== null,
  ...require('exports').refusals('node:buffer', 'Blob File resolveObjectURL transcode'),
  constants: { MAX_LENGTH, MAX_STRING_LENGTH },
  kMaxLength: MAX_LENGTH,
  kStringMaxLength: MAX_STRING_LENGTH,
  INSPECT_MAX_BYTES: 50,
};
return exported;
