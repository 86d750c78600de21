// stream.Writable: hands chunks to `_write` one at a time, and queues the rest.

const { Buffer } = require('buffer');
const { encodingNamed } = require('encodings');
const { wrongType } = require('errors');
const Queue = require('queue');
const { COMMON, Side, Stream, callMethod, inherit, notImplemented, streamError } = require('stream/base');

const destroyedError = (method) =>
  streamError('ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`);

class WritableState extends Side {
  // Of { chunk, encoding, done }.
  buffered = new Queue();
  writing = false;
  corked = 0;
  needDrain = false;
  ending = false;
  finalCalled = false;
  finished = false;
  // Of writes that are done, but whose callbacks have yet to run.
  #unreported = 0;
  #isFlushing = false;
  #endCallbacks = [];

  constructor(stream, options) {
    super(stream, options, 'writable');
    this.decodeStrings = options.decodeStrings !== false;
    this.life.waiting?.push(() => this.flush());
  }

  #entryOf(chunk, givenEncoding, done) {
    if (chunk === null) throw streamError('ERR_STREAM_NULL_VALUES', 'May not write null values to stream', TypeError);
    const encoding = givenEncoding || this.defaultEncoding;
    if (encoding !== 'buffer') encodingNamed(encoding);
    if (this.objectMode || (typeof chunk === 'string' && !this.decodeStrings)) return { chunk, encoding, done };
    if (typeof chunk === 'string') return { chunk: Buffer.from(chunk, encoding), encoding: 'buffer', done };
    if (!ArrayBuffer.isView(chunk))
      throw wrongType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);
    return {
      chunk: chunk instanceof Buffer ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength),
      encoding: 'buffer',
      done,
    };
  }

  write(chunk, encoding, done) {
    const entry = this.#entryOf(chunk, encoding, done);
    if (this.ending || this.destroyed) {
      const error = this.ending
        ? streamError('ERR_STREAM_WRITE_AFTER_END', 'write after end')
        : destroyedError('write');
      native.nextTick(() => done?.(error));
      this.life.fail(error);
      return false;
    }
    this.length += this.sizeOf(entry.chunk);
    const hasRoom = this.length < this.highWaterMark;
    this.needDrain ||= !hasRoom;
    this.buffered.push(entry);
    this.flush();
    return hasRoom && this.life.isHealthy;
  }

  // Starts what is queued, for as long as `_write` is done at once.
  flush() {
    if (this.#isFlushing) return;
    this.#isFlushing = true;
    try {
      while (this.buffered.length > 0 && !this.writing && !this.corked && this.life.isHealthy && !this.life.waiting) {
        this.#start(
          this.buffered.length > 1 && this.stream._writev ? this.buffered.takeAll() : [this.buffered.shift()],
        );
      }
    } finally {
      this.#isFlushing = false;
    }
    this.#finishIfDone();
  }

  #start(entries) {
    let [isSync, isDone] = [true, false];
    const onDone = (error) => {
      if (isDone) return this.life.fail(streamError('ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'));
      isDone = true;
      this.writing = false;
      for (const { chunk } of entries) this.length -= this.sizeOf(chunk);
      if (error) this.life.errored ??= error;
      this.#unreported++;
      if (isSync) return native.nextTick(() => this.#report(entries, error));
      this.flush();
      return this.#report(entries, error);
    };
    this.writing = true;
    if (entries.length > 1) this.stream._writev(entries, onDone);
    else this.stream._write(entries[0].chunk, entries[0].encoding, onDone);
    isSync = false;
  }

  #report(entries, error) {
    if (this.needDrain && this.length === 0 && !this.ending && this.life.isHealthy) {
      this.needDrain = false;
      this.stream.emit('drain');
    }
    for (const { done } of entries) done?.(error ?? null);
    this.#unreported--;
    if (error || this.destroyed) this.abandonWrites();
    if (error) this.life.fail(error);
    this.#finishIfDone();
  }

  abandonWrites() {
    if (this.writing) return;
    for (const { chunk, done } of this.buffered.takeAll()) {
      this.length -= this.sizeOf(chunk);
      done?.(this.errored ?? destroyedError('write'));
    }
    for (const done of this.#endCallbacks.splice(0)) done(this.errored ?? destroyedError('end'));
  }

  end(done) {
    if (this.finished || this.destroyed) {
      const error = this.finished
        ? streamError('ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished')
        : destroyedError('end');
      return native.nextTick(() => done?.(error));
    }
    if (done) this.#endCallbacks.push(done);
    this.ending = this.ended = true;
    this.corked = 0;
    return this.flush();
  }

  #finishIfDone() {
    const isIdle = !this.writing && this.buffered.length === 0 && !this.life.waiting;
    if (!this.ending || this.finalCalled || !isIdle || !this.life.isHealthy) return;
    this.finalCalled = true;
    const onFinal = (error) => {
      if (!error) return this.#finishSoon();
      for (const done of this.#endCallbacks.splice(0)) done(error);
      return this.life.fail(error);
    };
    if (typeof this.stream._final === 'function') callMethod(this.stream, '_final', [], onFinal);
    else onFinal();
  }

  #finishSoon() {
    if (!this.life.isHealthy) return;
    this.stream.emit('prefinish');
    const finish = () => {
      if (this.#unreported > 0) return native.nextTick(finish);
      if (!this.life.isHealthy) return undefined;
      this.finished = true;
      for (const done of this.#endCallbacks.splice(0)) done(null);
      this.stream.emit('finish');
      return this.life.destroyIfDone();
    };
    native.nextTick(finish);
  }
}

function Writable(given) {
  if (!(this instanceof Writable) && !(this instanceof Stream)) return new Writable(given);
  const options = given ?? {};
  Stream.call(this, options);
  this._writableState = new WritableState(this, options);
  for (const name of ['write', 'writev', 'final'])
    if (typeof options[name] === 'function') this[`_${name}`] = options[name];
}

// Duplex has them too.
const WRITING = {
  get writable() {
    const state = this._writableState;
    return Boolean(state) && state.writable !== false && state.life.isHealthy && !state.ending;
  },
  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  },
  get writableAborted() {
    return !this._writableState.life.isHealthy && !this._writableState.finished;
  },
  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state) && state.needDrain && !state.destroyed && !state.ending;
  },

  _write(chunk, encoding, done) {
    if (!this._writev) throw notImplemented('_write');
    this._writev([{ chunk, encoding }], done);
  },

  write(chunk, encoding, done) {
    if (typeof encoding === 'function') return this._writableState.write(chunk, undefined, encoding);
    return this._writableState.write(chunk, encoding, typeof done === 'function' ? done : undefined);
  },

  end(...values) {
    const at = values.findIndex((value) => typeof value === 'function');
    const [chunk, encoding] = at < 0 ? values : values.slice(0, at);
    if (chunk !== undefined && chunk !== null) this._writableState.write(chunk, encoding);
    this._writableState.end(values[at]);
    return this;
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    if (this._writableState.corked > 0) this._writableState.corked--;
    this._writableState.flush();
  },

  setDefaultEncoding(encoding) {
    encodingNamed(encoding);
    this._writableState.defaultEncoding = encoding.toLowerCase();
    return this;
  },
};
const FIELDS = {
  Corked: 'corked',
  Ended: 'ending',
  Finished: 'finished',
  HighWaterMark: 'highWaterMark',
  Length: 'length',
  ObjectMode: 'objectMode',
};
for (const [name, field] of Object.entries(FIELDS)) {
  Object.defineProperty(WRITING, `writable${name}`, {
    get() {
      return this._writableState?.[field];
    },
    configurable: true,
  });
}

inherit(Writable, Stream, COMMON, WRITING, {
  pipe() {
    this._writableState.life.fail(streamError('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  },
});
// A Duplex counts as a Writable, though it inherits from Readable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    if (Function.prototype[Symbol.hasInstance].call(this, object)) return true;
    return this === Writable && object?._writableState instanceof WritableState;
  },
});

return { WRITING, Writable };
