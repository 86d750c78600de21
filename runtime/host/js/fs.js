// The reading part of node's `fs`.

const { withCode, wrongType } = require('errors');

const DECODERS = {
  __proto__: null,
  utf8: 'utf-8',
  'utf-8': 'utf-8',
  utf16le: 'utf-16le',
  latin1: 'iso-8859-1',
  binary: 'iso-8859-1',
  ascii: 'iso-8859-1',
};

// Of node's Buffer, only the way back to text.
class Buffer extends Uint8Array {
  toString(encoding = 'utf8', start = 0, end = this.length) {
    const decoder = DECODERS[`${encoding}`.toLowerCase()];
    if (!decoder) throw withCode(new TypeError(`Unknown encoding: ${encoding}`), 'ERR_UNKNOWN_ENCODING');
    return native.decode(this.subarray(start, end), decoder, false, false).text;
  }
}

function readFileSync(path, options) {
  if (typeof path !== 'string' && typeof path !== 'number') throw wrongType('path', 'of type string', path);
  const bytes = new Buffer(native.readFile(path).buffer);
  const encoding = typeof options === 'string' ? options : options?.encoding;
  return encoding ? bytes.toString(encoding) : bytes;
}

return { readFileSync, existsSync: (path) => typeof path === 'string' && native.fileKind(path) !== undefined };
