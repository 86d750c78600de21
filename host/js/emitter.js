// What `process` and its streams have of node's EventEmitter.

const { withCode, requireType, outOfRange } = require('errors');

class EventEmitter {
  // Lists are replaced, never changed, so an event goes to those who listened when it was emitted.
  #listeners = new Map();
  #maxListeners = 10;
  #hear;

  // `hear(event, isHeard)` is told when an event gets its first listener or loses its last.
  constructor(hear) {
    this.#hear = hear;
  }

  #listOf(event) {
    return this.#listeners.get(keyOf(event)) ?? [];
  }

  #add(event, listener, goesFirst) {
    this.emit('newListener', event, originalOf(requireType('listener', 'function', listener)));
    const list = this.#listOf(event);
    if (list.length === 0) this.#hear?.(event, true);
    this.#listeners.set(keyOf(event), goesFirst ? [listener, ...list] : [...list, listener]);
    return this;
  }

  #onlyOnce(event, listener) {
    let hasRun = false;
    const wrapper = (...values) => {
      if (hasRun) return undefined;
      hasRun = true;
      this.removeListener(event, wrapper);
      return Reflect.apply(listener, this, values);
    };
    wrapper.listener = requireType('listener', 'function', listener);
    return wrapper;
  }

  addListener(event, listener) {
    return this.#add(event, listener, false);
  }

  prependListener(event, listener) {
    return this.#add(event, listener, true);
  }

  once(event, listener) {
    return this.on(event, this.#onlyOnce(event, listener));
  }

  prependOnceListener(event, listener) {
    return this.prependListener(event, this.#onlyOnce(event, listener));
  }

  removeListener(event, listener) {
    requireType('listener', 'function', listener);
    const list = this.#listOf(event);
    const at = list.findLastIndex((other) => other === listener || other.listener === listener);
    if (at < 0) return this;
    this.#listeners.set(keyOf(event), list.toSpliced(at, 1));
    if (list.length === 1) {
      this.#listeners.delete(keyOf(event));
      this.#hear?.(event, false);
    }
    this.emit('removeListener', event, originalOf(listener));
    return this;
  }

  removeAllListeners(...given) {
    const events =
      given.length > 0
        ? [given[0]]
        : [...this.eventNames().filter((event) => event !== 'removeListener'), 'removeListener'];
    for (const event of events) {
      for (const listener of this.#listOf(event).toReversed()) this.removeListener(event, listener);
    }
    return this;
  }

  emit(event, ...values) {
    const list = this.#listOf(event);
    if (list.length === 0 && event === 'error') throw values[0] instanceof Error ? values[0] : unhandled(values[0]);
    for (let i = 0; i < list.length; i++) Reflect.apply(list[i], this, values);
    return list.length > 0;
  }

  listeners(event) {
    return this.#listOf(event).map(originalOf);
  }

  rawListeners(event) {
    return [...this.#listOf(event)];
  }

  listenerCount(event, listener) {
    return this.#listOf(event).filter((other) => !listener || other === listener || other.listener === listener).length;
  }

  eventNames() {
    return [...this.#listeners.keys()];
  }

  // In node this only sets off a warning about leaks.
  setMaxListeners(count) {
    if (!(requireType('setMaxListeners', 'number', count) >= 0)) throw outOfRange('setMaxListeners', '>= 0', count);
    this.#maxListeners = count;
    return this;
  }

  getMaxListeners() {
    return this.#maxListeners;
  }
}
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

const keyOf = (event) => (typeof event === 'symbol' ? event : `${event}`);
const originalOf = (listener) => listener.listener ?? listener;

function unhandled(context) {
  return Object.assign(
    withCode(new Error(`Unhandled error. (${require('inspect')(context)})`), 'ERR_UNHANDLED_ERROR'),
    { context },
  );
}

return EventEmitter;
