// The class EventEmitter. Libraries call it on their own objects, copy its methods into others and read `_events`, so
// it is a plain function that keeps node's fields.

const { withCode, requireType, outOfRange } = require('errors');

// A method that is told (event, isHeard) when an event gets its first listener or loses its last.
const HEAR = Symbol('hear');
const CAPTURES = Symbol('captures');
const ERROR_MONITOR = Symbol('events.errorMonitor');
const REJECTION = Symbol.for('nodejs.rejection');
const warnedEvents = new WeakMap();

function EventEmitter(options = undefined) {
  // A subclass of the old kind may have an emitter as its prototype, whose listeners are not the instance's.
  if (!this._events || this._events === Object.getPrototypeOf(this)._events) {
    this._events = { __proto__: null };
    this._eventsCount = 0;
  }
  this._maxListeners ||= undefined;
  if (options?.captureRejections ?? EventEmitter.captureRejections) this[CAPTURES] = true;
}

// `_events` holds one listener as itself, and several as an array. An array is only ever appended to or replaced, so an
// event goes to those who listened when it was emitted.
function listOf(emitter, event) {
  const held = emitter._events?.[event];
  return typeof held === 'function' ? [held] : (held ?? []);
}

function setList(emitter, event, list) {
  const events = (emitter._events ??= { __proto__: null });
  const change = (list.length > 0) - (events[event] !== undefined);
  if (change !== 0) {
    emitter[HEAR]?.(event, change > 0);
    emitter._eventsCount = (emitter._eventsCount ?? 0) + change;
  }
  if (list.length === 0) delete events[event];
  else events[event] = list.length === 1 ? list[0] : list;
}

function warnOfLeak(emitter, type, count, limit) {
  if (!warnedEvents.has(emitter)) warnedEvents.set(emitter, new Set());
  if (warnedEvents.get(emitter).has(type)) return;
  warnedEvents.get(emitter).add(type);
  const message = `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ${require('inspect')(emitter, { depth: -1 })}. MaxListeners is ${limit}. Use emitter.setMaxListeners() to increase limit`;
  require('warnings').emitWarning(
    Object.assign(new Error(message), { name: 'MaxListenersExceededWarning', emitter, type, count }),
  );
}

function add(emitter, event, listener, place) {
  requireType('listener', 'function', listener);
  if (emitter._events?.newListener) emitter.emit('newListener', event, originalOf(listener));
  const list = place(listOf(emitter, event));
  setList(emitter, event, list);
  const limit = emitter._maxListeners ?? EventEmitter.defaultMaxListeners;
  if (limit > 0 && list.length > limit) warnOfLeak(emitter, event, list.length, limit);
  return emitter;
}

function onlyOnce(emitter, event, listener) {
  let hasRun = false;
  const wrapper = (...values) => {
    if (hasRun) return undefined;
    hasRun = true;
    emitter.removeListener(event, wrapper);
    return Reflect.apply(listener, emitter, values);
  };
  wrapper.listener = requireType('listener', 'function', listener);
  return wrapper;
}

function notify(emitter, listener, event, values) {
  const result = Reflect.apply(listener, emitter, values);
  if (result === undefined || !emitter[CAPTURES] || event === 'error' || typeof result?.then !== 'function') return;
  const report = (error) =>
    emitter[REJECTION] ? emitter[REJECTION](error, event, ...values) : emitter.emit('error', error);
  result.then(undefined, (error) => native.nextTick(() => report(error)));
}

const originalOf = (listener) => listener.listener ?? listener;

function unhandled(context) {
  if (context instanceof Error) return context;
  return Object.assign(
    withCode(new Error(`Unhandled error. (${require('inspect')(context)})`), 'ERR_UNHANDLED_ERROR'),
    { context },
  );
}

Object.assign(EventEmitter.prototype, {
  _events: undefined,
  _eventsCount: 0,
  _maxListeners: undefined,

  addListener(event, listener) {
    return add(this, event, listener, (list) => {
      list.push(listener);
      return list;
    });
  },

  prependListener(event, listener) {
    return add(this, event, listener, (list) => [listener, ...list]);
  },

  once(event, listener) {
    this.on(event, onlyOnce(this, event, listener));
    return this;
  },

  prependOnceListener(event, listener) {
    this.prependListener(event, onlyOnce(this, event, listener));
    return this;
  },

  removeListener(event, listener) {
    requireType('listener', 'function', listener);
    const list = listOf(this, event);
    const at = list.findLastIndex((other) => other === listener || other.listener === listener);
    if (at < 0) return this;
    setList(this, event, list.toSpliced(at, 1));
    if (this._events.removeListener) this.emit('removeListener', event, originalOf(listener));
    return this;
  },

  removeAllListeners(...given) {
    const others = () => Reflect.ownKeys(this._events ?? {}).filter((event) => event !== 'removeListener');
    for (const event of given.length > 0 ? [given[0]] : [...others(), 'removeListener']) {
      if (!this._events?.removeListener) setList(this, event, []);
      for (const listener of listOf(this, event).toReversed()) this.removeListener(event, listener);
    }
    return this;
  },

  emit(event, ...values) {
    if (event === 'error' && this._events?.[ERROR_MONITOR]) this.emit(ERROR_MONITOR, ...values);
    const held = this._events?.[event];
    if (held === undefined && event === 'error') throw unhandled(values[0]);
    if (held === undefined) return false;
    if (typeof held === 'function') notify(this, held, event, values);
    else for (let i = 0, count = held.length; i < count; i++) notify(this, held[i], event, values);
    return true;
  },

  listeners(event) {
    return listOf(this, event).map(originalOf);
  },

  rawListeners(event) {
    return [...listOf(this, event)];
  },

  listenerCount(event, listener = undefined) {
    const list = listOf(this, event);
    return listener ? list.filter((other) => other === listener || other.listener === listener).length : list.length;
  },

  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  },

  setMaxListeners(count) {
    if (!(requireType('setMaxListeners', 'number', count) >= 0)) throw outOfRange('setMaxListeners', '>= 0', count);
    this._maxListeners = count;
    return this;
  },

  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
});
EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;
Object.assign(EventEmitter, {
  captureRejectionSymbol: REJECTION,
  captureRejections: false,
  defaultMaxListeners: 10,
  errorMonitor: ERROR_MONITOR,
});

return { EventEmitter, HEAR };
