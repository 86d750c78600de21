// How the functions of `fs` take their arguments, and how they give the results of system calls.

const { requireInteger, wrongType, wrongValue } = require('errors');
const { O_APPEND, O_CREAT, O_EXCL, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = require('fs/constants');

const system = native.fileSystem();
const toBuffer = (bytes) => require('buffer').Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

// A string or a Buffer, from those or a file: URL.
function pathOf(given, name = 'path') {
  let path = given;
  if (given instanceof Uint8Array) path = toBuffer(given);
  else if (given?.href && given.protocol) path = require('url').fileURLToPath(given);
  else if (typeof given !== 'string') throw wrongType(name, 'of type string or an instance of Buffer or URL', given);
  if (path.includes('\0')) throw wrongValue(name, 'must be a string, Uint8Array, or URL without null bytes', path);
  return path;
}

// `name` is a string or bytes.
function pathWithin(folder, name) {
  if (typeof folder === 'string' && typeof name === 'string')
    return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
  const { Buffer } = require('buffer');
  return Buffer.concat([folder, '/', name].map((part) => Buffer.from(part)));
}

const descriptorOf = (fd) => requireInteger('fd', fd, 0, 2 ** 31 - 1);

// A string stands for the option `encoding`.
function optionsOf(given) {
  if (given === undefined || given === null || typeof given === 'function') return {};
  if (typeof given !== 'string' && typeof given !== 'object')
    throw wrongType('options', 'one of type string or object', given);
  const options = typeof given === 'string' ? { encoding: given } : given;
  const { encoding } = options;
  if (encoding && encoding !== 'buffer' && !require('encodings').findEncoding(encoding)) {
    throw wrongValue('encoding', 'is invalid encoding', encoding);
  }
  return options;
}

function flagsOf(given) {
  if (typeof given === 'number') return requireInteger('flags', given, -(2 ** 31), 2 ** 31 - 1);
  if (typeof given !== 'string' || !/^(r|rs|sr|w|wx|xw|a|ax|xa|as|sa)\+?$/.test(given))
    throw wrongValue('flags', 'is invalid', given);
  const letters = { w: O_CREAT | O_TRUNC, a: O_CREAT | O_APPEND, x: O_EXCL, s: O_SYNC };
  const access = given.includes('+') ? O_RDWR : given.includes('r') ? O_RDONLY : O_WRONLY;
  return [...given].reduce((flags, letter) => flags | letters[letter], access);
}

function modeOf(given) {
  if (typeof given !== 'string') return requireInteger('mode', given, 0, 2 ** 32 - 1);
  if (!/^[0-7]+$/.test(given)) throw wrongValue('mode', 'must be a 32-bit unsigned integer or an octal string', given);
  return modeOf(parseInt(given, 8));
}

// What may be written to a file, as a Uint8Array.
function bytesOf(data, encoding, name = 'data') {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data === 'string')
    return require('encodings')
      .encodingNamed(encoding || undefined)
      .encode(data);
  throw wrongType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
}

const hasFailed = (result) => typeof result === 'number' && result < 0;

// The result of a system call, unless it failed.
function checked(result, syscall, path = undefined, dest = undefined) {
  if (hasFailed(result)) throw require('system_error').fileError(-result, syscall, path, dest);
  return result;
}

// Whether names must come from the system as bytes, which `nameIn` then encodes.
const wantsBytes = (encoding) => Boolean(encoding) && !/^utf-?8$/i.test(encoding);

function nameIn(encoding, name) {
  if (typeof name === 'string') return name;
  return encoding === 'buffer' ? toBuffer(name) : toBuffer(name).toString(encoding);
}

return {
  bytesOf,
  checked,
  descriptorOf,
  flagsOf,
  hasFailed,
  modeOf,
  nameIn,
  optionsOf,
  pathOf,
  pathWithin,
  system,
  toBuffer,
  wantsBytes,
};
