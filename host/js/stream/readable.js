// stream.Readable. Its machinery is in read_state.js.

const { abortError, wrongType } = require('errors');
const { COMMON, Stream, inherit, isStandardOutput, notImplemented, streamError } = require('stream/base');
const ReadableState = require('stream/read_state');

// By stream, its pipes that wait for `drain`.
const stalledPipes = new WeakMap();

function Readable(given) {
  if (!(this instanceof Readable)) return new Readable(given);
  const options = given ?? {};
  Stream.call(this, options);
  this._readableState = new ReadableState(this, options);
  if (options.encoding) this._readableState.setEncoding(options.encoding);
  if (typeof options.read === 'function') this._read = options.read;
}

function pipe(target, options) {
  const state = this._readableState;
  if (!stalledPipes.has(this)) stalledPipes.set(this, new Set());
  const stalled = stalledPipes.get(this);
  const stall = () => {
    stalled.add(target);
    this.pause();
  };
  const release = () => stalled.delete(target) && stalled.size === 0 && this.listenerCount('data') > 0 && this.resume();
  const leave = () => this.unpipe(target);
  const end = options?.end === false || isStandardOutput(target) ? leave : () => target.end();
  const onError = (error) => {
    leave();
    if (target.listenerCount('error') === 0) throw error;
  };
  const onUnpipe = (source) => {
    if (source !== this) return;
    for (const [emitter, event, listener] of links) emitter.removeListener(event, listener);
    release();
  };
  const links = [
    [target, 'unpipe', onUnpipe],
    [target, 'drain', release],
    [target, 'error', onError],
    [target, 'close', leave],
    [target, 'finish', leave],
    [this, 'end', end],
    [this, 'data', (chunk) => target.write(chunk) === false && state.pipes.includes(target) && stall()],
  ];
  state.pipes.push(target);
  for (const [emitter, event, listener] of links) {
    if (event === 'error' && emitter.prependListener) emitter.prependListener(event, listener);
    else emitter.on(event, listener);
  }
  if (state.endEmitted) native.nextTick(end);
  target.emit('pipe', this);
  if (target.writableNeedDrain) stall();
  else this.resume();
  return target;
}

async function* chunksOf(stream, destroysOnReturn) {
  let wake = () => {};
  let outcome; // null for the end, or the error
  const onReadable = () => wake();
  stream.on('readable', onReadable);
  const stopWatching = require('stream/finished').finished(stream, { writable: false }, (error) => {
    outcome = error ?? null;
    wake();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (outcome) throw outcome;
      else if (outcome === null) return;
      else await new Promise((resolve) => (wake = resolve));
    }
  } finally {
    if (outcome === undefined && destroysOnReturn) {
      stream.destroy(abortError());
    } else {
      stream.removeListener('readable', onReadable);
      if (!outcome) stopWatching();
    }
  }
}

inherit(Readable, Stream, COMMON, {
  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  },
  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  },
  get readableAborted() {
    return !this._readableState.life.isHealthy && !this._readableState.endEmitted;
  },

  _read() {
    throw notImplemented('_read');
  },

  push(chunk, encoding) {
    return this._readableState.add(chunk, encoding, 'push');
  },

  unshift(chunk, encoding) {
    return this._readableState.add(chunk, encoding, 'unshift');
  },

  read(size) {
    const wanted = size === undefined ? NaN : parseInt(size, 10);
    return this._readableState.read(Number.isNaN(wanted) ? undefined : Math.max(wanted, 0));
  },

  setEncoding(encoding) {
    this._readableState.setEncoding(encoding);
    return this;
  },

  isPaused() {
    return this._readableState.flowing === false;
  },

  pause() {
    if (this.isPaused()) return this;
    this._readableState.flowing = false;
    this.emit('pause');
    return this;
  },

  resume() {
    const state = this._readableState;
    if (state.flowing) return this;
    state.flowing = !state.readableListening;
    state.soon('startFlowing');
    return this;
  },

  on(event, listener) {
    Stream.prototype.on.call(this, event, listener);
    const state = this._readableState;
    if (event === 'data' && state.flowing !== false) this.resume();
    if (event === 'readable' && !state.readableListening && !state.endEmitted) {
      Object.assign(state, { readableListening: true, needReadable: true, flowing: false });
      if (state.length > 0) state.announceSoon();
      else if (!state.reading) native.nextTick(() => this.read(0));
    }
    return this;
  },

  removeListener(event, listener) {
    if (event === 'readable') this._readableState.soon('noteListeners');
    return Stream.prototype.removeListener.call(this, event, listener);
  },

  removeAllListeners(...given) {
    this._readableState.soon('noteListeners');
    return Stream.prototype.removeAllListeners.apply(this, given);
  },

  pipe,

  unpipe(target) {
    const state = this._readableState;
    const leaving = state.pipes.filter((other) => !target || other === target);
    state.pipes = state.pipes.filter((other) => !leaving.includes(other));
    if (state.pipes.length === 0 && (!target || leaving.length > 0)) this.pause();
    for (const other of leaving) other.emit('unpipe', this, { hasUnpiped: false });
    return this;
  },

  iterator(options) {
    return chunksOf(this, options?.destroyOnReturn !== false);
  },

  [Symbol.asyncIterator]() {
    return chunksOf(this, true);
  },

  async toArray() {
    const chunks = [];
    for await (const chunk of this) chunks.push(chunk);
    return chunks;
  },
});
Object.assign(Readable.prototype, { addListener: Readable.prototype.on, off: Readable.prototype.removeListener });
const FIELDS = {
  DidRead: 'dataEmitted',
  Encoding: 'encoding',
  Ended: 'endEmitted',
  Flowing: 'flowing',
  HighWaterMark: 'highWaterMark',
  Length: 'length',
  ObjectMode: 'objectMode',
};
for (const [name, field] of Object.entries(FIELDS)) {
  Object.defineProperty(Readable.prototype, `readable${name}`, {
    get() {
      return this._readableState?.[field];
    },
    configurable: true,
  });
}

Readable.from = function from(given, options = undefined) {
  const source = typeof given === 'string' || given instanceof require('buffer').Buffer ? [given] : given;
  const iterator = source?.[Symbol.asyncIterator]?.() ?? source?.[Symbol.iterator]?.();
  if (!iterator) throw wrongType('iterable', 'an instance of Iterable', given);
  let isPulling = false;
  async function pull(stream) {
    for (let hasRoom = (isPulling = true); hasRoom && !stream.destroyed; ) {
      const step = await iterator.next();
      const chunk = step.done ? null : await step.value;
      if (chunk === null && !step.done)
        throw streamError('ERR_STREAM_NULL_VALUES', 'May not write null values to stream', TypeError);
      // What `push` emits may ask for more at once.
      hasRoom = stream.push(chunk) || stream._readableState.reading;
    }
    isPulling = false;
  }
  return new Readable({
    objectMode: true,
    highWaterMark: 1,
    ...options,
    read() {
      if (!isPulling) pull(this).catch((error) => this.destroy(error));
    },
    destroy(error, done) {
      const closeIterator = async () => iterator.return?.();
      closeIterator().then(
        () => done(error),
        (closingError) => done(closingError || error),
      );
    },
  });
};

return Readable;
