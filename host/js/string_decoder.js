// Node's `string_decoder`: decodes chunks, and holds back a character that a chunk ends within.

const { ENCODINGS, encodingNamed } = require('encodings');
const { wrongType } = require('errors');

const HELD = Symbol('held');
const NOTHING = new Uint8Array();

function unfinishedUtf8(bytes) {
  for (let back = 1; back <= Math.min(3, bytes.length); back++) {
    const leadingOnes = Math.clz32(~bytes[bytes.length - back] << 24);
    if (leadingOnes !== 1) return leadingOnes > back && leadingOnes <= 4 ? back : 0;
  }
  return 0;
}

function unfinishedUtf16(bytes) {
  const odd = bytes.length % 2;
  const endsInLeadSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
  return odd + (endsInLeadSurrogate ? 2 : 0);
}

// By encoding, how many of the last bytes must wait for more.
const unfinishedBase64 = (bytes) => bytes.length % 3;
const UNFINISHED = {
  utf8: unfinishedUtf8,
  utf16le: unfinishedUtf16,
  base64: unfinishedBase64,
  base64url: unfinishedBase64,
};

// No class, since libraries call it on their own objects.
function StringDecoder(name) {
  const encoding = encodingNamed(name || undefined);
  this.encoding = Object.keys(ENCODINGS).find((known) => ENCODINGS[known] === encoding);
  this[HELD] = NOTHING;
}

Object.assign(StringDecoder.prototype, {
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) throw wrongType('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
    let bytes = new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    if (this[HELD].length > 0) bytes = require('buffer').Buffer.concat([this[HELD], bytes]);
    const end = bytes.length - (UNFINISHED[this.encoding]?.(bytes) ?? 0);
    this[HELD] = new Uint8Array(bytes.subarray(end));
    return ENCODINGS[this.encoding].decode(bytes.subarray(0, end));
  },

  end(chunk = undefined) {
    const text = (chunk === undefined ? '' : this.write(chunk)) + ENCODINGS[this.encoding].decode(this[HELD]);
    this[HELD] = NOTHING;
    return text;
  },
});

return { StringDecoder };
