// fs.ReadStream and fs.WriteStream. They are functions, not classes, since libraries extend them in the old way.

const { requireInteger } = require('errors');
const { optionsOf, pathOf } = require('fs/arguments');
const { closeSync, openSync, readSync, writeSync } = require('fs/contents');
const { callBack } = require('fs/later');
const { Readable, Writable } = require('stream');
const { inherit } = require('stream/base');

const HANDLE = Symbol('handle');
const POSITION = Symbol('position');
const offsetOf = (name, value) =>
  value === undefined || value === Infinity ? value : requireInteger(name, value, 0, Number.MAX_SAFE_INTEGER);

// `options.fd` is a descriptor or a FileHandle. Gives the options of the stream itself.
function describeFile(stream, path, given, usualFlags) {
  const options = optionsOf(given);
  const { fd = null, flags = usualFlags, mode = 0o666 } = options;
  if (fd === null) Object.assign(stream, { path: pathOf(path), flags, mode });
  else if (typeof fd === 'object') stream[HANDLE] = fd;
  stream.fd = fd?.fd ?? fd;
  stream.start = stream[POSITION] = offsetOf('start', options.start);
  return { ...options, autoDestroy: options.autoClose ?? true };
}

const FILE_METHODS = {
  get pending() {
    return this.fd === null;
  },

  _construct(done) {
    if (this.fd !== null) return done();
    const onOpen = (error, fd) => {
      if (error) return done(error);
      this.fd = fd;
      done();
      this.emit('open', fd);
      return this.emit('ready');
    };
    return callBack(onOpen, () => [openSync(this.path, this.flags, this.mode)]);
  },

  _destroy(error, done) {
    const { fd } = this;
    this.fd = null;
    const onClose = (closingError) => done(closingError ?? error);
    if (this[HANDLE]) this[HANDLE].close().then(onClose, onClose);
    else if (fd === null) done(error);
    else callBack(onClose, () => [closeSync(fd)]);
  },
};

function ReadStream(path, given) {
  if (!(this instanceof ReadStream)) return new ReadStream(path, given);
  const options = describeFile(this, path, given, 'r');
  this.end = offsetOf('end', options.end) ?? Infinity;
  if (this.start > this.end) throw require('errors').outOfRange('start', `<= "end" (here: ${this.end})`, this.start);
  this.bytesRead = 0;
  Readable.call(this, { ...options, highWaterMark: options.highWaterMark ?? 64 * 1024 });
}

inherit(ReadStream, Readable, FILE_METHODS, {
  _read(size) {
    const chunk = require('buffer').Buffer.alloc(Math.min(size, this.end + 1 - (this.start ?? 0) - this.bytesRead));
    const onRead = (error, count) => {
      if (error) return this.destroy(error);
      this.bytesRead += count;
      if (this[POSITION] !== undefined) this[POSITION] += count;
      return this.push(count > 0 ? chunk.subarray(0, count) : null);
    };
    callBack(onRead, () => [readSync(this.fd, chunk, { position: this[POSITION] })]);
  },

  close(callback) {
    if (callback) require('stream').finished(this, callback);
    this.destroy();
  },
});

function WriteStream(path, given) {
  if (!(this instanceof WriteStream)) return new WriteStream(path, given);
  const options = describeFile(this, path, given, 'w');
  this.bytesWritten = 0;
  Writable.call(this, { ...options, decodeStrings: true, defaultEncoding: options.encoding });
}

inherit(WriteStream, Writable, FILE_METHODS, {
  _write(chunk, encoding, done) {
    callBack(done, () => {
      this.bytesWritten += writeSync(this.fd, chunk, { position: this[POSITION] });
      if (this[POSITION] !== undefined) this[POSITION] += chunk.length;
      return [];
    });
  },

  _writev(writes, done) {
    this._write(require('buffer').Buffer.concat(writes.map(({ chunk }) => chunk)), 'buffer', done);
  },

  close(callback) {
    if (callback && this.closed) native.nextTick(callback);
    else if (callback) this.once('close', callback);
    if (!this._writableState.autoDestroy) this.once('finish', () => this.destroy());
    this.end();
  },
});

return { ReadStream, WriteStream };
