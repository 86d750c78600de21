// The machinery of a readable stream: its buffer, when it asks `_read` for more, and when it emits.

const { Buffer } = require('buffer');
const { wrongType } = require('errors');
const Queue = require('queue');
const { Side, streamError } = require('stream/base');

return class ReadableState extends Side {
  buffer = new Queue();
  // Null until something consumes the stream.
  flowing = null;
  endEmitted = false;
  dataEmitted = false;
  // `_read` has been called, and has not pushed yet.
  reading = false;
  // Within `_read`, or before the first call of it.
  sync = true;
  needReadable = false;
  readableListening = false;
  decoder = null;
  encoding = null;
  pipes = [];
  #scheduled = new Set();

  constructor(stream, options) {
    super(stream, options, 'readable');
    this.life.waiting?.push(() => this.needReadable && this.soon('fill'));
  }

  // Calls a method of this class at the next tick, once however often it is asked for.
  soon(method) {
    if (this.#scheduled.has(method)) return;
    this.#scheduled.add(method);
    native.nextTick(() => {
      this.#scheduled.delete(method);
      this[method]();
    });
  }

  setEncoding(encoding) {
    this.decoder = new (require('string_decoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    if (this.objectMode) return;
    const text = this.buffer
      .takeAll()
      .map((chunk) => this.decoder.write(chunk))
      .join('');
    if (text !== '') this.buffer.push(text);
    this.length = text.length;
  }

  // Undefined for a chunk that it cannot take.
  #converted(chunk, encoding, decodes) {
    if (this.objectMode) return chunk;
    let bytes;
    if (typeof chunk === 'string') {
      if ((encoding || this.defaultEncoding) === this.encoding) return chunk;
      bytes = Buffer.from(chunk, encoding || this.defaultEncoding);
    } else if (ArrayBuffer.isView(chunk)) {
      bytes = chunk instanceof Buffer ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    } else if (chunk === undefined) {
      return '';
    } else {
      return this.life.fail(
        wrongType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk),
      );
    }
    if (!this.decoder) return bytes;
    return decodes ? this.decoder.write(bytes) : bytes.toString(this.encoding);
  }

  // `end` is 'push' or 'unshift'. Gives whether there is room for more.
  add(given, encoding, end) {
    if (end === 'push' || given === null) this.reading = false;
    if (given === null) {
      this.#reachEnd();
      return false;
    }
    const chunk = this.#converted(given, encoding, end === 'push');
    if (!this.life.isHealthy) return false;
    if (this.sizeOf(chunk) > 0) {
      if (end === 'push' && this.ended)
        this.life.fail(streamError('ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'));
      else if (this.endEmitted)
        this.life.fail(streamError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'));
      else this.#store(chunk, end);
    }
    this.soon('fill');
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  #store(chunk, end) {
    if (this.flowing && this.length === 0 && !this.sync && this.stream.listenerCount('data') > 0)
      return this.#emitData(chunk);
    this.length += this.sizeOf(chunk);
    this.buffer[end](chunk);
    return this.needReadable ? this.announceSoon() : undefined;
  }

  #emitData(chunk) {
    this.dataEmitted = true;
    this.stream.emit('data', chunk);
  }

  #reachEnd() {
    if (this.ended) return;
    const last = this.decoder?.end();
    if (last) {
      this.buffer.push(last);
      this.length += this.sizeOf(last);
    }
    this.ended = true;
    if (this.sync) this.announceSoon();
    else this.announce();
  }

  announceSoon() {
    this.needReadable = false;
    this.soon('announce');
  }

  announce() {
    if (this.life.isHealthy && !this.endEmitted && (this.length > 0 || this.ended)) this.stream.emit('readable');
    this.needReadable = !this.flowing && !this.ended && this.length <= this.highWaterMark;
    this.flow();
  }

  flow() {
    while (this.flowing && this.stream.read() !== null);
  }

  startFlowing() {
    if (!this.reading) this.stream.read(0);
    this.stream.emit('resume');
    this.flow();
    if (this.flowing && !this.reading) this.stream.read(0);
  }

  // Reads ahead, for as long as `_read` answers at once.
  fill() {
    const wantsMore = () => this.length < this.highWaterMark || (this.flowing && this.length === 0);
    for (let before = -1; before !== this.length && !this.ended && !this.reading && wantsMore(); ) {
      before = this.length;
      this.stream.read(0);
    }
  }

  // How much a read of `wanted`, which may be undefined, takes now.
  #available(wanted) {
    if (wanted === 0 || this.length === 0) return 0;
    if (this.objectMode) return 1;
    if (wanted === undefined) return this.flowing ? this.buffer.first.length : this.length;
    return wanted <= this.length ? wanted : this.ended ? this.length : 0;
  }

  #take(size) {
    this.length -= size;
    if (this.objectMode || this.buffer.first.length === size) return this.buffer.shift();
    const parts = [];
    for (let missing = size; missing > 0; missing -= parts.at(-1).length) {
      const chunk = this.buffer.shift();
      parts.push(chunk.slice(0, missing));
      if (chunk.length > missing) this.buffer.unshift(chunk.slice(missing));
    }
    return parts.length === 1 ? parts[0] : this.decoder ? parts.join('') : Buffer.concat(parts);
  }

  #askForMore() {
    this.reading = this.sync = true;
    this.needReadable ||= this.length === 0;
    try {
      this.stream._read(this.highWaterMark);
    } catch (error) {
      this.life.fail(error);
    }
    this.sync = false;
  }

  read(wanted) {
    if (wanted > this.highWaterMark) this.highWaterMark = 2 ** Math.ceil(Math.log2(wanted));
    const isFull = this.length > 0 && this.length >= this.highWaterMark;
    if (wanted === 0 && this.needReadable && (isFull || (this.ended && this.length > 0))) {
      this.announceSoon();
      return null;
    }
    const left = this.length - this.#available(wanted);
    const isLow = this.needReadable || this.length === 0 || left < this.highWaterMark;
    if (isLow && !this.ended && !this.reading && this.life.isHealthy && !this.life.waiting) this.#askForMore();

    const size = this.#available(wanted);
    const chunk = size > 0 ? this.#take(size) : null;
    if (size === 0) this.needReadable = this.length <= this.highWaterMark;
    if (this.length === 0 && this.ended) this.soon('finish');
    else if (this.length === 0) this.needReadable = true;
    if (size > 0 && !this.life.errorEmitted && !this.life.closeEmitted) this.#emitData(chunk);
    return chunk;
  }

  finish() {
    if (this.endEmitted || this.length > 0 || this.life.errored || this.life.closeEmitted) return;
    this.endEmitted = true;
    const { stream } = this;
    stream.emit('end');
    if (stream.writable && stream.allowHalfOpen === false) native.nextTick(() => stream.writable && stream.end());
    else this.life.destroyIfDone();
  }

  // While something listens for `readable`, it decides when to read.
  noteListeners() {
    const wasListening = this.readableListening;
    this.readableListening = this.stream.listenerCount('readable') > 0;
    if (this.readableListening || !wasListening) return;
    if (this.stream.listenerCount('data') > 0) this.stream.resume();
    else this.flowing = null;
  }
};
