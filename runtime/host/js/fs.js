// The reading part of node's `fs`.

const { requireInteger, unsupported, wrongType, wrongValue } = require('errors');

const MOST_DESCRIPTOR = 2 ** 31 - 1;
const READING_FLAGS = ['r', 'rs', 'sr', 0];

// From a string, a Buffer or a file: URL.
function pathOf(given) {
  let path = given;
  if (given instanceof Uint8Array) path = require('encodings').ENCODINGS.utf8.decode(given);
  else if (given?.href && given.protocol) path = require('url').fileURLToPath(given);
  if (typeof path !== 'string') throw wrongType('path', 'of type string or an instance of Buffer or URL', given);
  if (path.includes('\0')) throw wrongValue('path', 'must be a string, Uint8Array, or URL without null bytes', path);
  return path;
}

function readFileSync(file, options) {
  if (!['undefined', 'string', 'object'].includes(typeof options)) throw wrongType('options', 'one of type string or object', options);
  const { encoding, flag } = typeof options === 'string' ? { encoding: options } : (options ?? {});
  const decoder = encoding ? require('encodings').findEncoding(encoding) : undefined;
  if (encoding && !decoder) throw wrongValue('encoding', 'is invalid encoding', encoding);
  if (!READING_FLAGS.includes(flag ?? 'r')) throw unsupported(`opening a file with the flag '${flag}'`);
  const bytes = native.readFile(typeof file === 'number' ? requireInteger('fd', file, 0, MOST_DESCRIPTOR) : pathOf(file));
  return decoder ? decoder.decode(bytes) : require('buffer').Buffer.from(bytes.buffer);
}

function existsSync(file) {
  try {
    return native.fileKind(pathOf(file)) !== undefined;
  } catch {
    return false;
  }
}

return { readFileSync, existsSync };
