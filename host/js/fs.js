// Of node's `fs`: reading files, and writing to a descriptor that is open already.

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
  if (!['undefined', 'string', 'object'].includes(typeof options))
    throw wrongType('options', 'one of type string or object', options);
  const { encoding, flag } = typeof options === 'string' ? { encoding: options } : (options ?? {});
  const decoder = encoding ? require('encodings').findEncoding(encoding) : undefined;
  if (encoding && !decoder) throw wrongValue('encoding', 'is invalid encoding', encoding);
  if (!READING_FLAGS.includes(flag ?? 'r')) throw unsupported(`opening a file with the flag '${flag}'`);
  const bytes = native.readFile(
    typeof file === 'number' ? requireInteger('fd', file, 0, MOST_DESCRIPTOR) : pathOf(file),
  );
  return decoder ? decoder.decode(bytes) : require('buffer').Buffer.from(bytes.buffer);
}

function existsSync(file) {
  try {
    return native.fileKind(pathOf(file)) !== undefined;
  } catch {
    return false;
  }
}

function realpathSync(file, options) {
  const encoding = (typeof options === 'string' ? options : options?.encoding) ?? 'utf8';
  if (encoding !== 'utf8' && encoding !== 'utf-8') throw unsupported(`a path in the encoding '${encoding}'`);
  return native.realPath(pathOf(file));
}
realpathSync.native = realpathSync;

// What writeSync's arguments choose: (text, position, encoding), (view, offset, length, position) or (view, options).
function bytesToWrite(data, rest) {
  if (typeof data === 'string') return { bytes: require('buffer').Buffer.from(data, rest[1]), position: rest[0] };
  if (!ArrayBuffer.isView(data)) {
    throw wrongType('buffer', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  }
  const options =
    typeof rest[0] === 'object' && rest[0] !== null ? rest[0] : { offset: rest[0], length: rest[1], position: rest[2] };
  const offset = requireInteger('offset', options.offset ?? 0, 0, data.byteLength);
  const length = requireInteger('length', options.length ?? data.byteLength - offset, 0, data.byteLength - offset);
  return { bytes: new Uint8Array(data.buffer, data.byteOffset + offset, length), position: options.position };
}

// Unlike node's, it writes everything, and waits for a non-blocking pipe that is full.
function writeSync(fd, data, ...rest) {
  requireInteger('fd', fd, 0, MOST_DESCRIPTOR);
  const { bytes, position } = bytesToWrite(data, rest);
  if (typeof position === 'number' && position >= 0) throw unsupported('writing at a position');
  const errno = native.write(fd, bytes);
  if (errno) throw require('system_error').fileError(errno, 'write');
  return bytes.length;
}

return { readFileSync, existsSync, realpathSync, writeSync };
