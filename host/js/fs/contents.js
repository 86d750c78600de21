// The synchronous functions of `fs` that open, read and write a file.

const { requireInteger, unsupported, wrongType } = require('errors');
const {
  bytesOf,
  checked,
  descriptorOf,
  flagsOf,
  modeOf,
  optionsOf,
  pathOf,
  system,
  toBuffer,
} = require('fs/arguments');
const { COPYFILE_EXCL, COPYFILE_FICLONE_FORCE, O_CREAT, O_EXCL, O_WRONLY } = require('fs/constants');

const OWN_POSITION = -1;
const COPIED_AT_ONCE = 2 ** 20;

function openSync(file, flags = undefined, mode = undefined) {
  const path = pathOf(file);
  return checked(system.open(path, flagsOf(flags ?? 'r'), modeOf(mode ?? 0o666)), 'open', path);
}

const closeSync = (fd) => void checked(system.close(descriptorOf(fd)), 'close');

// `file` is a descriptor, which stays open, or a path.
function withDescriptor(file, flags, mode, use) {
  if (typeof file === 'number') return use(descriptorOf(file));
  const fd = openSync(file, flags, mode);
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

function positionOf(given) {
  if (given === undefined || given === null) return OWN_POSITION;
  if (typeof given !== 'number' && typeof given !== 'bigint')
    throw wrongType('position', 'of type bigint or integer', given);
  return requireInteger('position', Number(given), OWN_POSITION, Number.MAX_SAFE_INTEGER);
}

// From (view, offset, length, position) or (view, options).
function rangeOf(view, rest) {
  const options =
    typeof rest[0] === 'object' && rest[0] !== null ? rest[0] : { offset: rest[0], length: rest[1], position: rest[2] };
  const offset = requireInteger('offset', options.offset ?? 0, 0, view.byteLength);
  const length = requireInteger('length', options.length ?? view.byteLength - offset, 0, view.byteLength - offset);
  return { bytes: new Uint8Array(view.buffer, view.byteOffset + offset, length), position: options.position };
}

function readSync(fd, view, ...rest) {
  descriptorOf(fd);
  if (!ArrayBuffer.isView(view)) throw wrongType('buffer', 'an instance of Buffer, TypedArray, or DataView', view);
  const { bytes, position } = rangeOf(view, rest);
  return bytes.length === 0 ? 0 : checked(system.read(fd, bytes, positionOf(position)), 'read');
}

// Also takes (fd, text, position, encoding). Unlike node's, it writes everything, and waits for a non-blocking pipe that
// is full.
function writeSync(fd, data, ...rest) {
  descriptorOf(fd);
  const { bytes, position } = ArrayBuffer.isView(data)
    ? rangeOf(data, rest)
    : { bytes: bytesOf(data, rest[1], 'buffer'), position: rest[0] };
  const hasPosition = Number.isSafeInteger(position) && position >= 0;
  checked(hasPosition ? system.writeAt(fd, bytes, position) : -native.write(fd, bytes), 'write');
  return bytes.length;
}

// readv and writev, which stop at the first view that is not done in full.
const forEachView = (transfer) => (fd, views, position) => {
  if (!Array.isArray(views) || !views.every(ArrayBuffer.isView))
    throw wrongType('buffers', 'an ArrayBufferView[]', views);
  let total = 0;
  for (const view of views) {
    const count = transfer(fd, view, {
      position: typeof position === 'number' && position >= 0 ? position + total : null,
    });
    total += count;
    if (count < view.byteLength) break;
  }
  return total;
};

function readFileSync(file, options) {
  const { encoding, flag } = optionsOf(options);
  // Standard input may be a socket, which cannot be opened anew.
  const source = file === '/dev/stdin' ? 0 : file;
  const bytes = withDescriptor(source, flag, undefined, (fd) => checked(system.readToEnd(fd), 'read'));
  return encoding && encoding !== 'buffer'
    ? require('encodings').encodingNamed(encoding).decode(bytes)
    : toBuffer(bytes);
}

const writeWhole = (usualFlag) => (file, data, options) => {
  const { encoding, flag, flush, mode } = optionsOf(options);
  const bytes = bytesOf(data, encoding);
  withDescriptor(file, flag || usualFlag, mode, (fd) => {
    writeSync(fd, bytes);
    if (flush) fsyncSync(fd);
  });
};

const fsyncSync = (fd) => void checked(system.fsync(descriptorOf(fd)), 'fsync');

function ftruncateSync(fd, length = 0) {
  requireInteger('len', length, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checked(system.ftruncate(descriptorOf(fd), Math.max(length, 0)), 'ftruncate');
}

function copyFileSync(from, to, mode = undefined) {
  const [source, target] = [pathOf(from, 'src'), pathOf(to, 'dest')];
  if (requireInteger('mode', mode ?? 0, 0, 7) & COPYFILE_FICLONE_FORCE) throw unsupported('COPYFILE_FICLONE_FORCE');
  const step = (result) => checked(result, 'copyfile', source, target);
  const statusOf = (fd) => require('fs/stats').makeStats(step(system.stat(fd)), true);
  const opened = [];
  try {
    opened.push(step(system.open(source, 0, 0)));
    const original = statusOf(opened[0]);
    const chunk = new Uint8Array(Math.min(Number(original.size) + 4096, COPIED_AT_ONCE));
    // A source that cannot be read leaves the target alone, and so does one that is the target.
    let count = step(system.read(opened[0], chunk, OWN_POSITION));
    opened.push(
      step(system.open(target, O_WRONLY | O_CREAT | (mode & COPYFILE_EXCL ? O_EXCL : 0), Number(original.mode))),
    );
    const copy = statusOf(opened[1]);
    if (copy.dev === original.dev && copy.ino === original.ino) return;
    if (copy.isFile()) {
      step(system.ftruncate(opened[1], 0));
      step(system.fchmod(opened[1], Number(original.mode)));
    }
    for (; count > 0; count = step(system.read(opened[0], chunk, OWN_POSITION)))
      step(-native.write(opened[1], chunk.subarray(0, count)));
  } finally {
    opened.forEach(closeSync);
  }
}

return {
  appendFileSync: writeWhole('a'),
  closeSync,
  copyFileSync,
  fdatasyncSync: (fd) => void checked(system.fdatasync(descriptorOf(fd)), 'fdatasync'),
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  readSync,
  readvSync: forEachView(readSync),
  truncateSync: (file, length) => withDescriptor(file, 'r+', undefined, (fd) => ftruncateSync(fd, length)),
  writeFileSync: writeWhole('w'),
  writeSync,
  writevSync: forEachView(writeSync),
};
