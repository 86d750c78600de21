// TextEncoder and TextDecoder.

const { requireType, withCode, wrongType } = require('errors');

const INSPECT = Symbol.for('nodejs.util.inspect.custom');
// The labels of each encoding, by the Encoding standard.
const LABELS = {
  'utf-8': 'utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8',
  'utf-16le': 'utf-16le utf-16 csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff',
  'utf-16be': 'utf-16be unicodefffe',
  'windows-1252': `windows-1252 ansi_x3.4-1968 ascii cp1252 cp819 csisolatin1 ibm819 iso-8859-1 iso-ir-100 iso8859-1 iso88591
    iso_8859-1 iso_8859-1:1987 l1 latin1 us-ascii x-cp1252`,
};

function toBytes(input) {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (native.kindOf(input) === 'ArrayBuffer') return new Uint8Array(input);
  throw wrongType('input', 'an instance of ArrayBuffer or ArrayBufferView', input);
}

function joined(first, second) {
  const bytes = new Uint8Array(first.length + second.length);
  bytes.set(first);
  bytes.set(second, first.length);
  return bytes;
}

function optionsOf(options) {
  if (Object(options) !== options && options !== null) throw wrongType('options', 'of type object', options);
  return options ?? {};
}

// As many whole characters as fit in `room` bytes.
function encodeUtf8AtMost(text, room) {
  const bytes = native.encodeUtf8(text.slice(0, room + 1));
  const continuesCharacter = (byte) => (byte & 0xc0) === 0x80;
  let end = Math.min(bytes.length, room);
  while (continuesCharacter(bytes[end])) end--;
  return bytes.subarray(0, end);
}

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  get [Symbol.toStringTag]() {
    return 'TextEncoder';
  }

  [INSPECT]() {
    return { encoding: this.encoding };
  }

  encode(text = '') {
    return native.encodeUtf8(`${text}`);
  }

  encodeInto(text, target) {
    requireType('src', 'string', text);
    if (!require('types').isUint8Array(target)) throw wrongType('dest', 'an instance of Uint8Array', target);
    const bytes = encodeUtf8AtMost(text, target.length);
    target.set(bytes);
    return { read: native.decode(bytes, 'utf-8', false, false).text.length, written: bytes.length };
  }
}

class TextDecoder {
  #encoding;
  #isFatal;
  #keepsMark;
  // The start of a character that the last chunk of a stream ended in.
  #unfinished = new Uint8Array();
  #isAtStart = true;

  constructor(label = 'utf-8', options = {}) {
    const { fatal, ignoreBOM } = optionsOf(options);
    const wanted = `${label}`.replace(/^[\t\n\f\r ]+|[\t\n\f\r ]+$/g, '').toLowerCase();
    this.#encoding = Object.keys(LABELS).find((name) => name === wanted || LABELS[name].split(/\s+/).includes(wanted));
    if (!this.#encoding) {
      throw withCode(new RangeError(`The "${label}" encoding is not supported`), 'ERR_ENCODING_NOT_SUPPORTED');
    }
    this.#isFatal = Boolean(fatal);
    this.#keepsMark = Boolean(ignoreBOM);
  }

  get encoding() {
    return this.#encoding;
  }

  get fatal() {
    return this.#isFatal;
  }

  get ignoreBOM() {
    return this.#keepsMark;
  }

  get [Symbol.toStringTag]() {
    return 'TextDecoder';
  }

  [INSPECT]() {
    const { encoding, fatal, ignoreBOM } = this;
    return `TextDecoder ${require('inspect')({ encoding, fatal, ignoreBOM })}`;
  }

  decode(input = new Uint8Array(), options = {}) {
    const isStreaming = Boolean(optionsOf(options).stream);
    const bytes = this.#unfinished.length > 0 ? joined(this.#unfinished, toBytes(input)) : toBytes(input);
    const decoded = native.decode(bytes, this.#encoding, this.#isFatal, isStreaming);
    this.#unfinished = bytes.slice(bytes.length - (decoded?.unfinished ?? 0));
    const hasMark = this.#isAtStart && !this.#keepsMark && decoded?.text.startsWith('\ufeff');
    this.#isAtStart = !isStreaming || (this.#isAtStart && decoded?.text === '');
    if (decoded === null) {
      const message = `The encoded data was not valid for encoding ${this.#encoding}`;
      throw withCode(new TypeError(message), 'ERR_ENCODING_INVALID_ENCODED_DATA');
    }
    return hasMark ? decoded.text.slice(1) : decoded.text;
  }
}

return { TextEncoder, TextDecoder, encodeUtf8AtMost };
