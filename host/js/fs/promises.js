// Node's `fs/promises`.

const { withCode } = require('errors');
const { refusals } = require('exports');
const { optionsOf } = require('fs/arguments');
const contents = require('fs/contents');
const folders = require('fs/folders');
const { checkSignal, promised } = require('fs/later');

const synchronous = { ...contents, ...require('fs/entries'), ...folders.functions };
const BY_PATH =
  `access chmod chown copyFile lchown link lstat lutimes mkdir mkdtemp opendir readdir readlink realpath rename
  rm rmdir stat symlink truncate unlink utimes`.split(/\s+/);
const BY_DESCRIPTOR = {
  chmod: 'fchmod',
  chown: 'fchown',
  datasync: 'fdatasync',
  stat: 'fstat',
  sync: 'fsync',
  truncate: 'ftruncate',
  utimes: 'futimes',
};

const inPlaceOf = (file) => (file instanceof FileHandle ? openDescriptor(file, 'open') : file);

function openDescriptor({ fd }, syscall) {
  if (fd < 0) throw Object.assign(withCode(new Error('file closed'), 'EBADF'), { syscall });
  return fd;
}

const readFile = (file, options) =>
  promised(() => {
    checkSignal([options]);
    return contents.readFileSync(inPlaceOf(file), options);
  });

// `data` may also be an iterable of chunks, such as a stream.
const writeWhole = (write, usualFlag) => async (file, data, given) => {
  const options = optionsOf(given);
  checkSignal([options]);
  const isIterable =
    typeof data === 'object' && !ArrayBuffer.isView(data) && (data?.[Symbol.asyncIterator] || data?.[Symbol.iterator]);
  if (!isIterable) return promised(() => write(inPlaceOf(file), data, options));
  const handle = file instanceof FileHandle ? file : await open(file, options.flag ?? usualFlag, options.mode);
  try {
    for await (const chunk of data) {
      checkSignal([options]);
      write(inPlaceOf(handle), chunk, options);
    }
  } finally {
    if (handle !== file) await handle.close();
  }
  return undefined;
};
const writeFile = writeWhole(contents.writeFileSync, 'w');
const appendFile = writeWhole(contents.appendFileSync, 'a');

class FileHandle {
  #fd;

  constructor(fd) {
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  close() {
    const fd = this.#fd;
    this.#fd = -1;
    return promised(() => (fd < 0 ? undefined : contents.closeSync(fd)));
  }

  // (view, offset, length, position), (view, options), or options that may hold a `buffer`.
  read(...values) {
    const [buffer, ...rest] = ArrayBuffer.isView(values[0])
      ? values
      : [values[0]?.buffer ?? require('buffer').Buffer.alloc(16384), values[0]];
    return promised(() => ({
      __proto__: null,
      bytesRead: contents.readSync(openDescriptor(this, 'read'), buffer, ...rest),
      buffer,
    }));
  }

  write(buffer, ...rest) {
    return promised(() => ({
      __proto__: null,
      bytesWritten: contents.writeSync(openDescriptor(this, 'write'), buffer, ...rest),
      buffer,
    }));
  }

  readv(buffers, position) {
    return promised(() => ({
      __proto__: null,
      bytesRead: contents.readvSync(openDescriptor(this, 'readv'), buffers, position),
      buffers,
    }));
  }

  writev(buffers, position) {
    return promised(() => ({
      __proto__: null,
      bytesWritten: contents.writevSync(openDescriptor(this, 'writev'), buffers, position),
      buffers,
    }));
  }

  readFile(options) {
    return readFile(this, options);
  }

  writeFile(data, options) {
    return writeFile(this, data, options);
  }

  appendFile(data, options) {
    return appendFile(this, data, options);
  }

  createReadStream(options) {
    return require('fs').createReadStream(undefined, { ...options, fd: this });
  }

  createWriteStream(options) {
    return require('fs').createWriteStream(undefined, { ...options, fd: this });
  }

  readLines(options) {
    return require('readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }
}
for (const [method, name] of Object.entries(BY_DESCRIPTOR)) {
  FileHandle.prototype[method] = function (...values) {
    return promised(() => synchronous[`${name}Sync`](openDescriptor(this, name), ...values));
  };
}
if (Symbol.asyncDispose) FileHandle.prototype[Symbol.asyncDispose] = FileHandle.prototype.close;

const open = (path, flags, mode) => promised(() => new FileHandle(contents.openSync(path, flags, mode)));

async function cp(from, to, options) {
  const steps = folders.startCopy(from, to, options);
  for (let step = await promised(() => steps.next()); !step.done; ) step = steps.next(await step.value);
}

const exported = {
  appendFile,
  constants: require('fs/constants'),
  cp,
  open,
  readFile,
  writeFile,
  ...refusals('node:fs/promises', 'lchmod statfs watch'),
};
for (const name of BY_PATH) exported[name] = (...values) => promised(() => synchronous[`${name}Sync`](...values));
return exported;
