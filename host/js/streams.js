// process.stdout and process.stderr. Writing is synchronous; only its errors and callbacks come later.

const { withCode, wrongType } = require('errors');
const { EventEmitter } = require('emitter');

// A reader that has left is heard of at the next tick. A program that prints this often first may never get there.
const MOST_DROPPED_WRITES = 2 ** 20;

function toWritable(chunk, encoding) {
  if (chunk === null) throw withCode(new TypeError('May not write null values to stream'), 'ERR_STREAM_NULL_VALUES');
  if (ArrayBuffer.isView(chunk)) return new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength);
  if (typeof chunk !== 'string')
    throw wrongType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);
  return !encoding || encoding === 'utf8' ? chunk : require('buffer').Buffer.from(chunk, encoding);
}

let failForConsole;

class WriteStream extends EventEmitter {
  #fd;
  // From a failed write until its `error` event: { error, callbacks, droppedCount, mayGoUnheard }.
  #failure = null;
  #hasEmittedError = false;
  #hasEnded = false;

  constructor(fd) {
    super();
    this.fd = this.#fd = fd;
  }

  get writable() {
    return !this.#hasEnded && !this.#failure;
  }

  // `makeError` is called only for the first failure of a tick.
  #fail(makeError, done) {
    if (!this.#failure) {
      this.#failure = { error: makeError(), callbacks: [], droppedCount: 0, mayGoUnheard: false };
      native.nextTick(() => this.#settleFailure());
    }
    if (done) this.#failure.callbacks.push(done);
    if (++this.#failure.droppedCount > MOST_DROPPED_WRITES) throw this.#failure.error;
    return false;
  }

  #settleFailure() {
    const { error, callbacks, mayGoUnheard } = this.#failure;
    this.#failure = null;
    this.#hasEmittedError = true;
    native.nextTick(() => (mayGoUnheard && this.listenerCount('error') === 0) || this.emit('error', error));
    for (const done of callbacks) done(error);
  }

  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') [encoding, callback] = [undefined, encoding];
    const done = typeof callback === 'function' ? callback : undefined;
    const data = toWritable(chunk, encoding);
    if (this.#hasEnded)
      return this.#fail(() => withCode(new Error('write after end'), 'ERR_STREAM_WRITE_AFTER_END'), done);
    const errno = native.write(this.#fd, data);
    if (errno) return this.#fail(() => require('system_error').systemError(errno, 'write'), done);
    if (done) native.nextTick(() => done(null));
    return true;
  }

  // Nothing is buffered, so there is nothing to hold back.
  cork() {}

  uncork() {}

  // The descriptor stays open, as in node.
  end(...values) {
    const done = typeof values.at(-1) === 'function' ? values.pop() : undefined;
    if (values[0] !== undefined && values[0] !== null) this.write(values[0], values[1]);
    this.#hasEnded = true;
    native.nextTick(() => {
      done?.(null);
      this.emit('finish');
      this.#hasEnded = false;
      this.emit('close');
    });
    return this;
  }

  static {
    // As in node, the console ignores a stream's first error, but not those of later ticks.
    failForConsole = (stream, errno) => {
      stream.#fail(() => require('system_error').systemError(errno, 'write'));
      stream.#failure.mayGoUnheard ||= !stream.#hasEmittedError;
    };
  }
}

let Terminal;

// tty.WriteStream
function terminalClass() {
  if (Terminal) return Terminal;
  Terminal = class extends WriteStream {
    isTTY = true;

    constructor(fd) {
      super(fd);
      [this.columns, this.rows] = native.terminalSize(fd) ?? [];
    }
  };
  Object.defineProperty(Terminal, 'name', { value: 'WriteStream' });
  Object.assign(Terminal.prototype, require('terminal').methods);
  return Terminal;
}

const ownWrite = WriteStream.prototype.write;
const [stdout, stderr] = [1, 2].map((fd) => new (native.isTerminal(fd) ? terminalClass() : WriteStream)(fd));
const streamOf = (fd) => (fd === 1 ? stdout : stderr);
native.useStreams();

return {
  terminalClass,
  stdout,
  stderr,
  writeForConsole(fd, text) {
    if (streamOf(fd).write === ownWrite) native.writeText(fd, text);
    else streamOf(fd).write(text);
  },
  consoleFailed: (fd, errno) => failForConsole(streamOf(fd), errno),
};
