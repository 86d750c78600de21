// The asynchronous functions of `fs` do their work at once, and tell of it in a later turn of the event loop.

const { abortError, requireType } = require('errors');
const { setImmediate } = require('timers');

// Node throws these at once, since they are mistakes of the caller.
const isAboutArguments = (error) => /^ERR_(INVALID_|OUT_OF_RANGE|UNKNOWN_ENCODING)/.test(error?.code);

// `work` gives the array of what `callback` gets after its null.
function callBack(callback, work) {
  requireType('cb', 'function', callback);
  let results;
  try {
    results = [null, ...work()];
  } catch (error) {
    if (isAboutArguments(error)) throw error;
    results = [error];
  }
  setImmediate(() => callback(...results));
}

const promised = (work) =>
  new Promise((resolve, reject) =>
    callBack(
      (error, result) => (error ? reject(error) : resolve(result)),
      () => [work()],
    ),
  );

// For the functions whose last argument may hold a `signal`.
function checkSignal(values) {
  const signal = values.at(-1)?.signal;
  if (signal?.aborted) throw abortError(signal);
}

return { callBack, checkSignal, promised };
