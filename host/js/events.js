// Node's `events`: EventEmitter, and the functions that take either that or an EventTarget.

const { EventEmitter } = require('emitter');
const { abortError, requireSignal, requireType, wrongType } = require('errors');
const { refusals } = require('exports');

const isEmitter = (source) => typeof source?.on === 'function';

function checkedSource(source) {
  if (isEmitter(source) || typeof source?.addEventListener === 'function') return source;
  throw wrongType('emitter', 'an instance of EventEmitter', source);
}

// Adds listeners, and removes them all at once.
class Subscriptions {
  #removals = [];

  add(source, event, listener) {
    const [add, remove] = isEmitter(checkedSource(source))
      ? ['on', 'removeListener']
      : ['addEventListener', 'removeEventListener'];
    source[add](event, listener);
    this.#removals.push(() => source[remove](event, listener));
  }

  // An emitter's error, and the signal, each end a wait for `event`.
  addFailures(source, event, signal, fail) {
    if (event !== 'error' && isEmitter(source)) this.add(source, 'error', fail);
    if (signal) this.add(signal, 'abort', () => fail(abortError(signal)));
  }

  end() {
    for (const remove of this.#removals.splice(0)) remove();
  }
}

async function once(source, event, { signal } = {}) {
  if (requireSignal('options.signal', signal)?.aborted) throw abortError(signal);
  return new Promise((resolve, reject) => {
    const subscriptions = new Subscriptions();
    const settle = (how, value) => {
      subscriptions.end();
      how(value);
    };
    subscriptions.add(source, event, (...values) => settle(resolve, values));
    subscriptions.addFailures(source, event, signal, (error) => settle(reject, error));
  });
}

// An asynchronous iterator over the arguments of each event, from now on.
function on(source, event, { signal, close = [], highWaterMark = Infinity } = {}) {
  if (requireSignal('options.signal', signal)?.aborted) throw abortError(signal);
  const Queue = require('queue');
  const subscriptions = new Subscriptions();
  const [unread, readers] = [new Queue(), new Queue()];
  let [hasEnded, isPaused, failure] = [false, false, null];

  function finish() {
    subscriptions.end();
    hasEnded = true;
    while (readers.length > 0) readers.shift().resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }
  function fail(error) {
    if (readers.length > 0) readers.shift().reject(error);
    else failure = { error };
    finish();
  }
  function next() {
    if (isPaused && unread.length <= 1 && !hasEnded) {
      isPaused = false;
      source.resume();
    }
    if (unread.length > 0) return Promise.resolve({ value: unread.shift(), done: false });
    const failed = failure;
    failure = null;
    if (failed) return Promise.reject(failed.error);
    return hasEnded ? finish() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
  }

  subscriptions.add(source, event, (...value) => {
    if (readers.length > 0) readers.shift().resolve({ value, done: false });
    else unread.push(value);
    if (unread.length <= highWaterMark || isPaused) return;
    isPaused = true;
    source.pause();
  });
  subscriptions.addFailures(source, event, signal, fail);
  for (const name of close) subscriptions.add(source, name, finish);
  const iterator = { next, return: finish, throw: fail, [Symbol.asyncIterator]: () => iterator };
  return iterator;
}

function addAbortListener(signal, listener) {
  requireType('listener', 'function', listener);
  if (requireSignal('signal', signal ?? null).aborted) queueMicrotask(() => listener());
  else signal.addEventListener('abort', listener, { once: true });
  return { __proto__: null, [Symbol.dispose]: () => signal.removeEventListener('abort', listener) };
}

// An EventTarget gives no warning of leaks, so its limit is only remembered.
const targetLimits = new WeakMap();

function setMaxListeners(count = EventEmitter.defaultMaxListeners, ...sources) {
  const checked = new EventEmitter().setMaxListeners(count).getMaxListeners();
  if (sources.length === 0) EventEmitter.defaultMaxListeners = checked;
  for (const source of sources) {
    if (isEmitter(checkedSource(source))) source.setMaxListeners(checked);
    else targetLimits.set(source, checked);
  }
}

return Object.assign(EventEmitter, {
  EventEmitter,
  addAbortListener,
  getEventListeners: (source, event) =>
    isEmitter(checkedSource(source)) ? source.listeners(event) : require('web/event_target').listenersOf(source, event),
  getMaxListeners: (source) =>
    isEmitter(checkedSource(source))
      ? source.getMaxListeners()
      : (targetLimits.get(source) ?? EventEmitter.defaultMaxListeners),
  listenerCount: (emitter, event) => EventEmitter.prototype.listenerCount.call(emitter, event),
  on,
  once,
  setMaxListeners,
  ...refusals('node:events', 'EventEmitterAsyncResource'),
});
