// Buffer's methods that search, compare, copy, fill and convert. They work on any Uint8Array.

const { ENCODINGS, encodingNamed } = require('encodings');
const { outOfRange, requireInteger, requireType, withCode, wrongType, wrongValue } = require('errors');
const { isUint8Array } = require('types');

const MOST_OFFSET = 2 ** 32;

function requireBytes(name, value) {
  if (!isUint8Array(value)) throw wrongType(name, 'an instance of Buffer or Uint8Array', value);
  return value;
}

// The part of [start, end) that there is, as a plain view.
function part(bytes, start, end = bytes.length) {
  const from = Math.min(start, bytes.length);
  return new Uint8Array(bytes.buffer, bytes.byteOffset + from, Math.max(Math.min(end, bytes.length) - from, 0));
}

// The first match that starts at or after `from`, or the last at or before it.
function findFrom(bytes, needle, from, isForward) {
  if (!isForward) return native.findLastBytes(part(bytes, 0, from + needle.length), needle);
  const found = native.findBytes(part(bytes, from), needle);
  return found < 0 ? found : from + found;
}

// In UTF-16, a match lies at an even offset.
function findUnitsFrom(bytes, needle, from, isForward) {
  if (needle.length < 2) return -1;
  const units = part(needle, 0, needle.length & ~1);
  let found = findFrom(bytes, units, from & ~1, isForward);
  while (found % 2 === 1) found = findFrom(bytes, units, isForward ? found + 1 : found - 1, isForward);
  return found;
}

function search(bytes, value, offset, encodingName, isForward) {
  if (typeof offset === 'string') [offset, encodingName] = [undefined, offset];
  let from = Number.isNaN(+offset) ? (isForward ? 0 : bytes.length) : Math.trunc(offset) + 0;
  if (from < 0) from += bytes.length;

  let needle = value;
  if (typeof value === 'number') needle = Uint8Array.of(value);
  else if (typeof value === 'string') needle = encodingNamed(encodingName).encode(value);
  else if (!isUint8Array(value))
    throw wrongType('value', 'one of type number or string or an instance of Buffer or Uint8Array', value);
  const start = Math.min(Math.max(from, 0), bytes.length);
  if (needle.length === 0) return start;
  if (from < 0 && !isForward) return -1;
  const isUtf16 = typeof value !== 'number' && ENCODINGS[`${encodingName}`.toLowerCase()] === ENCODINGS.utf16le;
  return (isUtf16 ? findUnitsFrom : findFrom)(bytes, needle, start, isForward);
}

// The start of the encoded text that fits in `room` bytes, without part of a character.
function encodeAtMost(text, encoding, room) {
  if (encoding === ENCODINGS.utf8) return require('text_coding').encodeUtf8AtMost(text, room);
  return encoding.encode(text).subarray(0, encoding === ENCODINGS.utf16le ? room & ~1 : room);
}

function swapEvery(bytes, size) {
  if (bytes.length % size !== 0) {
    throw withCode(new RangeError(`Buffer size must be a multiple of ${size * 8}-bits`), 'ERR_INVALID_BUFFER_SIZE');
  }
  for (let start = 0; start < bytes.length; start += size) {
    for (let low = start, high = start + size - 1; low < high; low++, high--)
      [bytes[low], bytes[high]] = [bytes[high], bytes[low]];
  }
  return bytes;
}

function repeatInto(target, pattern) {
  target.set(part(pattern, 0, target.length));
  for (let filled = pattern.length; filled < target.length; filled *= 2) target.copyWithin(filled, 0, filled);
}

const methods = {
  indexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, true);
  },

  lastIndexOf(value, offset, encoding) {
    return search(this, value, offset, encoding, false);
  },

  includes(value, offset, encoding) {
    return search(this, value, offset, encoding, true) !== -1;
  },

  equals(other) {
    return native.compareBytes(this, requireBytes('otherBuffer', other)) === 0;
  },

  compare(target, targetStart = 0, targetEnd = target?.length, sourceStart = 0, sourceEnd = this.length) {
    const theirs = part(
      requireBytes('target', target),
      requireInteger('targetStart', targetStart, 0, MOST_OFFSET),
      requireInteger('targetEnd', targetEnd, 0, target.length),
    );
    const ours = part(
      this,
      requireInteger('sourceStart', sourceStart, 0, MOST_OFFSET),
      requireInteger('sourceEnd', sourceEnd, 0, this.length),
    );
    return native.compareBytes(ours, theirs);
  },

  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = this.length) {
    requireBytes('target', target);
    const [to, start, end] = [targetStart, sourceStart, sourceEnd].map((offset) =>
      Number.isFinite(+offset) ? Math.floor(offset) : 0,
    );
    if (to < 0) throw outOfRange('targetStart', '>= 0', to);
    if (start < 0 || start > this.length) throw outOfRange('sourceStart', `>= 0 && <= ${this.length}`, start);
    if (end < 0) throw outOfRange('sourceEnd', '>= 0', end);
    const copied = part(this, start, Math.min(end, start + target.length - to));
    part(target, to).set(copied);
    return copied.length;
  },

  fill(value, offset, end, encoding) {
    if (typeof value === 'string') {
      if (offset === undefined || typeof offset === 'string') [offset, encoding] = [undefined, offset];
      else if (typeof end === 'string') [end, encoding] = [undefined, end];
    }
    let pattern = ArrayBuffer.isView(value)
      ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
      : undefined;
    if (typeof value === 'string')
      pattern = encodingNamed(requireType('encoding', 'string', encoding ?? '') || undefined).encode(value || '\0');
    const start = offset === undefined ? 0 : requireInteger('offset', offset, 0, MOST_OFFSET);
    const target = part(
      this,
      start,
      offset === undefined || end === undefined ? this.length : requireInteger('end', end, 0, this.length),
    );
    if (pattern === undefined || value === '') target.fill(value);
    else if (pattern.length > 0) repeatInto(target, pattern);
    else if (target.length > 0) throw wrongValue('value', 'is invalid', value);
    return this;
  },

  write(text, offset, length, encoding) {
    if (offset === undefined || (typeof offset === 'string' && length === undefined))
      [offset, length, encoding] = [0, undefined, offset];
    else if (typeof length === 'string') [length, encoding] = [undefined, length];
    requireInteger('offset', offset, 0, this.length);
    const room = Math.min(
      length === undefined ? Infinity : requireInteger('length', length, 0, this.length),
      this.length - offset,
    );
    const written = encodeAtMost(requireType('string', 'string', text), encodingNamed(encoding || undefined), room);
    this.set(written, offset);
    return written.length;
  },

  toString(encoding, start = 0, end = this.length) {
    const bytes = part(this, Math.max(Math.trunc(start) || 0, 0), Math.trunc(end) || 0);
    return bytes.length === 0 ? '' : encodingNamed(encoding).decode(bytes);
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  swap16() {
    return swapEvery(this, 2);
  },

  swap32() {
    return swapEvery(this, 4);
  },

  swap64() {
    return swapEvery(this, 8);
  },
};

return { methods, requireBytes };
