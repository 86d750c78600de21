// What readable and writable streams share: the class Stream, and a stream's life from `_construct` to `close`.
// The classes of streams are plain functions, since libraries call them on their own objects.

const { EventEmitter } = require('emitter');
const { abortError, withCode, wrongValue } = require('errors');

const LIFE = Symbol('life');
const defaultHighWaterMarks = { bytes: 16 * 1024, objects: 16 };

const streamError = (code, message, Class = Error) => withCode(new Class(message), code);
const notImplemented = (method) =>
  streamError('ERR_METHOD_NOT_IMPLEMENTED', `The ${method}() method is not implemented`);

// Makes `Class` extend `Base`, and gives it the methods and accessors of each of `sources`.
function inherit(Class, Base, ...sources) {
  Object.setPrototypeOf(Class, Base);
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  for (const source of sources) Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(source));
}

// Calls one of a stream's own methods, such as `_final`. It may call back, at most once, or throw.
function callMethod(stream, method, values, done) {
  let isDone = false;
  const once = (error) => {
    if (isDone) return;
    isDone = true;
    done(error);
  };
  try {
    stream[method](...values, once);
  } catch (error) {
    if (isDone) throw error;
    once(error);
  }
}

class Life {
  destroyed = false;
  errored = null;
  errorEmitted = false;
  closed = false;
  closeEmitted = false;
  // What waits for `_construct`; null once that is done.
  waiting = null;

  constructor(stream, options) {
    this.stream = stream;
    this.autoDestroy = options.autoDestroy !== false;
    this.emitClose = options.emitClose !== false;
    if (typeof options.destroy === 'function') stream._destroy = options.destroy;
    if (typeof options.construct === 'function') stream._construct = options.construct;
    if (typeof stream._construct !== 'function') return;
    this.waiting = [];
    native.nextTick(() => callMethod(stream, '_construct', [], (error) => this.constructed(error)));
  }

  get isHealthy() {
    return !this.destroyed && !this.errored;
  }

  constructed(error) {
    if (error && this.destroyed) this.errored ??= error;
    else if (error) this.fail(error);
    native.nextTick(() => {
      const { waiting } = this;
      this.waiting = null;
      for (const resume of waiting) resume();
    });
  }

  fail(error) {
    if (this.destroyed) return;
    if (this.autoDestroy) return void this.stream.destroy(error);
    this.errored ??= error;
    native.nextTick(() => this.emitError());
  }

  emitError() {
    if (!this.errored || this.errorEmitted) return;
    this.errorEmitted = true;
    this.stream.emit('error', this.errored);
  }

  destroy(error, callback) {
    if (this.destroyed) return void callback?.();
    this.destroyed = true;
    this.errored ??= error || null;
    if (this.stream._writableState) native.nextTick(() => this.stream._writableState.abandonWrites());
    const release = () =>
      callMethod(this.stream, '_destroy', [error || this.errored], (last) => this.close(last, callback));
    if (this.waiting) this.waiting.push(release);
    else release();
  }

  // `error` is what `_destroy` passed on.
  close(error, callback) {
    this.errored ??= error || null;
    this.closed = true;
    callback?.(error);
    native.nextTick(() => {
      if (error && !this.errorEmitted) {
        this.errorEmitted = true;
        this.stream.emit('error', error);
      }
      this.closeEmitted = true;
      if (this.emitClose) this.stream.emit('close');
    });
  }

  // Called when either side is done.
  destroyIfDone() {
    const { _readableState: reading, _writableState: writing } = this.stream;
    if (this.autoDestroy && (!reading || reading.endEmitted) && (!writing || writing.finished)) this.stream.destroy();
  }
}

// One side of a stream: `_readableState` or `_writableState`. Libraries read their fields, so those have node's names.
class Side {
  length = 0;
  ended = false;

  constructor(stream, options, side) {
    const isFirst = !Object.hasOwn(stream, LIFE);
    if (isFirst) Object.defineProperty(stream, LIFE, { value: new Life(stream, options) });
    Object.defineProperties(this, { stream: { value: stream }, life: { value: stream[LIFE] } });
    this.objectMode = Boolean(options.objectMode || options[`${side}ObjectMode`]);
    this.defaultEncoding = options.defaultEncoding ?? 'utf8';
    const mark =
      options.highWaterMark ??
      options[`${side}HighWaterMark`] ??
      defaultHighWaterMarks[this.objectMode ? 'objects' : 'bytes'];
    if (!Number.isInteger(mark) || mark < 0) throw wrongValue('options.highWaterMark', 'is invalid', mark);
    this.highWaterMark = mark;
    if (isFirst && options.signal) native.nextTick(() => addAbortSignal(options.signal, stream));
  }

  sizeOf(chunk) {
    return this.objectMode ? 1 : chunk.length;
  }
}
for (const name of ['autoDestroy', 'closed', 'destroyed', 'emitClose', 'errored', 'errorEmitted']) {
  Object.defineProperty(Side.prototype, name, {
    get() {
      return this.life[name];
    },
    set(value) {
      this.life[name] = value;
    },
  });
}

// The methods that both kinds of stream have.
const COMMON = {
  get closed() {
    return this[LIFE]?.closed ?? false;
  },
  get errored() {
    return this[LIFE]?.errored ?? null;
  },
  get destroyed() {
    return this[LIFE]?.destroyed ?? false;
  },
  set destroyed(value) {
    if (this[LIFE]) this[LIFE].destroyed = value;
  },
  destroy(error, callback) {
    this[LIFE].destroy(error, callback);
    return this;
  },
  _destroy(error, done) {
    done(error);
  },
};

function addAbortSignal(signal, stream) {
  const abort = () => stream.destroy(abortError(signal));
  if (signal.aborted) abort();
  else {
    signal.addEventListener('abort', abort, { once: true });
    stream.once('close', () => signal.removeEventListener('abort', abort));
  }
  return stream;
}

const isStandardOutput = (stream) => ['stdout', 'stderr'].some((name) => stream === require('streams')[name]);

// The oldest kind of stream, which only emits `data` and `end`.
function Stream(options) {
  EventEmitter.call(this, options);
}

inherit(Stream, EventEmitter, {
  pipe(target, options) {
    const ends = options?.end !== false && !isStandardOutput(target);
    const links = [
      [this, 'data', (chunk) => target.writable && target.write(chunk) === false && this.pause?.()],
      [target, 'drain', () => this.readable && this.resume?.()],
      [this, 'end', () => unlink() && ends && target.end()],
      [this, 'close', () => unlink() && ends && target.destroy?.()],
      [target, 'close', () => unlink()],
    ];
    const unlink = () => links.map(([emitter, event, listener]) => emitter.removeListener(event, listener));
    for (const [emitter, event, listener] of links) emitter.on(event, listener);
    target.emit('pipe', this);
    return target;
  },
});

return {
  COMMON,
  LIFE,
  Side,
  Stream,
  addAbortSignal,
  callMethod,
  defaultHighWaterMarks,
  inherit,
  isStandardOutput,
  notImplemented,
  streamError,
};
