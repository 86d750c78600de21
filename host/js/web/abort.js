// AbortController and AbortSignal.

const { requireInteger, requireSignal, webError, withCode } = require('errors');
const { EventTarget, trustedEvent } = require('web/event_target');
const { asWebInterface } = require('web/interfaces');

const BY_THE_HOST = Symbol();
let abort;

class AbortSignal extends EventTarget {
  #isAborted = false;
  #reason;
  #handler = null;
  #callHandler = (event) => this.#handler?.call(this, event);
  // The signals that AbortSignal.any made of this one.
  #followers = [];

  constructor(key = undefined) {
    if (key !== BY_THE_HOST) throw withCode(new TypeError('Illegal constructor'), 'ERR_ILLEGAL_CONSTRUCTOR');
    super();
  }

  get aborted() {
    return this.#isAborted;
  }

  get reason() {
    return this.#reason;
  }

  get onabort() {
    return this.#handler;
  }

  set onabort(handler) {
    this.#handler = typeof handler === 'function' ? handler : null;
    this.addEventListener('abort', this.#callHandler);
  }

  throwIfAborted() {
    if (this.#isAborted) throw this.#reason;
  }

  static abort(reason = undefined) {
    return abort(new AbortSignal(BY_THE_HOST), reason);
  }

  static timeout(delay) {
    requireInteger('delay', delay, 0, 2 ** 32 - 1);
    const signal = new AbortSignal(BY_THE_HOST);
    const expire = () => abort(signal, webError('The operation was aborted due to timeout', 'TimeoutError'));
    require('timers').setTimeout(expire, delay).unref();
    return signal;
  }

  static any(given) {
    const signals = Array.from(given, (signal, index) => requireSignal(`signals[${index}]`, signal ?? null));
    const follower = new AbortSignal(BY_THE_HOST);
    const aborted = signals.find((signal) => signal.aborted);
    if (aborted) return abort(follower, aborted.reason);
    for (const signal of signals) signal.#followers.push(follower);
    return follower;
  }

  static {
    // Every follower counts as aborted before any listener runs.
    abort = (first, reason = webError('This operation was aborted', 'AbortError')) => {
      const reached = new Set(first.#isAborted ? [] : [first]);
      for (const signal of reached) {
        signal.#isAborted = true;
        signal.#reason = reason;
        for (const follower of signal.#followers.splice(0)) if (!follower.#isAborted) reached.add(follower);
      }
      for (const signal of reached) signal.dispatchEvent(trustedEvent('abort'));
      return first;
    };
  }
}

class AbortController {
  #signal = new AbortSignal(BY_THE_HOST);

  get signal() {
    return this.#signal;
  }

  abort(reason = undefined) {
    abort(this.#signal, reason);
  }
}

asWebInterface(AbortSignal, ['aborted']);
asWebInterface(AbortController, ['signal']);

return { AbortController, AbortSignal };
