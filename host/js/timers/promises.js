// Node's `timers/promises`.

const { abortError, requireObject, requireSignal } = require('errors');
const timers = require('timers');

// `start` sets a timer that calls its argument, and `clear` clears that.
function wait(options, start, clear) {
  return new Promise((resolve, reject) => {
    const { signal, ref } = requireObject('options', options);
    if (requireSignal('options.signal', signal)?.aborted) throw abortError(signal);
    const onAbort = () => {
      clear(handle);
      reject(abortError(signal));
    };
    const handle = start((value) => {
      signal?.removeEventListener('abort', onAbort);
      resolve(value);
    });
    signal?.addEventListener('abort', onAbort, { once: true });
    if (ref === false) handle.unref();
  });
}

const setTimeout = (delay, value, options = {}) =>
  wait(options, (done) => timers.setTimeout(done, delay, value), timers.clearTimeout);
const setImmediate = (value, options = {}) =>
  wait(options, (done) => timers.setImmediate(done, value), timers.clearImmediate);

// Ticks that pass while the consumer is busy are still given to it.
async function* setInterval(delay, value, options = {}) {
  const ticks = new (require('events'))();
  const events = require('events').on(ticks, 'tick', { signal: requireObject('options', options).signal });
  const handle = timers.setInterval(() => ticks.emit('tick', value), delay);
  if (options.ref === false) handle.unref();
  try {
    for await (const [tick] of events) yield tick;
  } finally {
    timers.clearInterval(handle);
  }
}

const scheduler = { wait: (delay, options) => setTimeout(delay, undefined, options), yield: () => setImmediate() };

return { scheduler, setImmediate, setInterval, setTimeout };
