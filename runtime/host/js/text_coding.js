// TextEncoder and TextDecoder.

const { withCode, wrongType } = require('errors');

const ENCODINGS = {
  __proto__: null,
  'utf-8': 'utf-8',
  utf8: 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16le': 'utf-16le',
  'utf-16be': 'utf-16be',
  ascii: 'windows-1252',
  'us-ascii': 'windows-1252',
  latin1: 'windows-1252',
  'iso-8859-1': 'windows-1252',
  'windows-1252': 'windows-1252',
};

function toBytes(input) {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw wrongType('input', 'an instance of ArrayBuffer or ArrayBufferView', input);
}

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return native.encodeUtf8(`${text}`);
  }

  encodeInto(text, target) {
    const bytes = native.encodeUtf8(text.slice(0, target.length + 1));
    let written = Math.min(bytes.length, target.length);
    const continuesCharacter = (byte) => (byte & 0xc0) === 0x80;
    while (continuesCharacter(bytes[written])) written--;
    const whole = bytes.subarray(0, written);
    target.set(whole);
    return { read: new TextDecoder('utf-8', { ignoreBOM: true }).decode(whole).length, written };
  }
}

class TextDecoder {
  // The start of a character that the last chunk of a stream ended in.
  #unfinished = new Uint8Array();
  #isAtStart = true;

  constructor(label = 'utf-8', options = {}) {
    this.encoding = ENCODINGS[`${label}`.trim().toLowerCase()];
    if (!this.encoding) {
      throw withCode(new RangeError(`The "${label}" encoding is not supported`), 'ERR_ENCODING_NOT_SUPPORTED');
    }
    this.fatal = Boolean(options?.fatal);
    this.ignoreBOM = Boolean(options?.ignoreBOM);
  }

  decode(input = new Uint8Array(), options = {}) {
    const isStreaming = Boolean(options?.stream);
    let bytes = toBytes(input);
    if (this.#unfinished.length > 0) bytes = new Uint8Array([...this.#unfinished, ...bytes]);
    const decoded = native.decode(bytes, this.encoding, this.fatal, isStreaming);
    this.#unfinished = bytes.slice(bytes.length - (decoded?.unfinished ?? 0));
    if (decoded === null) {
      const message = `The encoded data was not valid for encoding ${this.encoding}`;
      throw withCode(new TypeError(message), 'ERR_ENCODING_INVALID_ENCODED_DATA');
    }
    const hasMark = this.#isAtStart && !this.ignoreBOM && decoded.text.startsWith('\ufeff');
    this.#isAtStart = !isStreaming || (this.#isAtStart && decoded.text === '');
    return hasMark ? decoded.text.slice(1) : decoded.text;
  }
}

return { TextEncoder, TextDecoder };
