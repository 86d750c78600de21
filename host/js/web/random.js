// The global `crypto`, which has random values and no `subtle`.

const { missingArguments, webError } = require('errors');
const { isTypedArray } = require('types');
const { asWebInterface } = require('web/interfaces');

const MOST_BYTES = 65536;
const { fillRandomly } = native.crypto();

class Crypto {
  getRandomValues(array) {
    if (arguments.length === 0) throw missingArguments('array');
    if (!isTypedArray(array) || array[Symbol.toStringTag].startsWith('Float')) {
      throw webError('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
    }
    if (array.byteLength > MOST_BYTES)
      throw webError('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
    fillRandomly(array);
    return array;
  }

  // Of version 4 and variant 1.
  randomUUID() {
    const bytes = new Uint8Array(16);
    fillRandomly(bytes);
    bytes[6] = (bytes[6] & 0x0f) | 0x40;
    bytes[8] = (bytes[8] & 0x3f) | 0x80;
    return require('encodings')
      .ENCODINGS.hex.decode(bytes)
      .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
}
asWebInterface(Crypto, []);

return { crypto: new Crypto() };
