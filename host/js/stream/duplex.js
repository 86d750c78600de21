// The streams that have both sides: Duplex, Transform and PassThrough.

const { inherit, notImplemented } = require('stream/base');
const Readable = require('stream/readable');
const { WRITING, Writable } = require('stream/writable');

// The callback of a write that waits for the reader.
const HELD_BACK = Symbol('held back');

function Duplex(options) {
  if (!(this instanceof Duplex)) return new Duplex(options);
  Readable.call(this, options);
  Writable.call(this, options);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false)
    Object.assign(this._readableState, { readable: false, ended: true, endEmitted: true });
  if (options?.writable === false) {
    Object.assign(this._writableState, {
      writable: false,
      ending: true,
      ended: true,
      finalCalled: true,
      finished: true,
    });
  }
}
inherit(Duplex, Readable, WRITING);

function endOutput(stream, done) {
  if (typeof stream._flush !== 'function' || stream.destroyed) {
    stream.push(null);
    return done();
  }
  return stream._flush((error, chunk) => {
    if (error) return done(error);
    if (chunk !== undefined && chunk !== null) stream.push(chunk);
    stream.push(null);
    return done();
  });
}

function Transform(options) {
  if (!(this instanceof Transform)) return new Transform(options);
  Duplex.call(this, options);
  this._readableState.sync = false;
  for (const name of ['transform', 'flush'])
    if (typeof options?.[name] === 'function') this[`_${name}`] = options[name];
  // A subclass that has a `_final` of its own still ends its output.
  this.on(
    'prefinish',
    () => this._final === Transform.prototype._final || endOutput(this, (error) => error && this.destroy(error)),
  );
}

inherit(Transform, Duplex, {
  _transform() {
    throw notImplemented('_transform');
  },

  _write(chunk, encoding, done) {
    const output = this._readableState;
    const lengthBefore = output.length;
    this._transform(chunk, encoding, (error, result) => {
      if (error) return done(error);
      if (result !== undefined && result !== null) this.push(result);
      if (this.writableEnded || output.length === lengthBefore || output.length < output.highWaterMark) return done();
      this[HELD_BACK] = done;
      return undefined;
    });
  },

  _read() {
    const done = this[HELD_BACK];
    this[HELD_BACK] = null;
    done?.();
  },

  _final(done) {
    endOutput(this, done);
  },
});

function PassThrough(options) {
  if (!(this instanceof PassThrough)) return new PassThrough(options);
  Transform.call(this, options);
}

inherit(PassThrough, Transform, {
  _transform(chunk, encoding, done) {
    done(null, chunk);
  },
});

return { Duplex, PassThrough, Transform };
