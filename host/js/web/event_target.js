// Event, CustomEvent and EventTarget. As in node, targets form no tree, so an event has one phase.

const { missingArguments, requireObject, requireSignal, withCode, wrongType } = require('errors');
const { asWebInterface } = require('web/interfaces');

const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

// The part of an event that its target changes.
let dispatchOf;

class Event {
  #type;
  #options;
  #timeStamp = native.peekTime();
  #dispatch = { target: null, isRunning: false, isPassive: false, isStopped: false, isTrusted: false };
  #isCancelled = false;
  #cancelsBubbling = false;

  constructor(type, options = undefined) {
    if (arguments.length === 0) throw missingArguments('type');
    const { bubbles, cancelable, composed } = requireObject('options', options ?? {});
    this.#type = `${type}`;
    this.#options = { bubbles: Boolean(bubbles), cancelable: Boolean(cancelable), composed: Boolean(composed) };
  }

  get type() {
    return this.#type;
  }
  get bubbles() {
    return this.#options.bubbles;
  }
  get cancelable() {
    return this.#options.cancelable;
  }
  get composed() {
    return this.#options.composed;
  }
  get timeStamp() {
    return this.#timeStamp;
  }
  get isTrusted() {
    return this.#dispatch.isTrusted;
  }
  get target() {
    return this.#dispatch.target;
  }
  get srcElement() {
    return this.#dispatch.target;
  }
  get currentTarget() {
    return this.#dispatch.isRunning ? this.#dispatch.target : null;
  }
  get eventPhase() {
    return this.#dispatch.isRunning ? PHASES.AT_TARGET : PHASES.NONE;
  }
  get defaultPrevented() {
    return this.#isCancelled;
  }
  get returnValue() {
    return !this.#isCancelled;
  }
  get cancelBubble() {
    return this.#cancelsBubbling;
  }
  set cancelBubble(value) {
    this.#cancelsBubbling ||= Boolean(value);
  }

  composedPath() {
    return this.#dispatch.isRunning ? [this.#dispatch.target] : [];
  }

  preventDefault() {
    this.#isCancelled ||= this.#options.cancelable && !this.#dispatch.isPassive;
  }

  stopPropagation() {
    this.#cancelsBubbling = true;
  }

  stopImmediatePropagation() {
    this.#cancelsBubbling = this.#dispatch.isStopped = true;
  }

  static {
    Object.assign(this, PHASES);
    dispatchOf = (value) => (Object(value) === value && #dispatch in value ? value.#dispatch : undefined);
  }
}

class CustomEvent extends Event {
  #detail;

  constructor(...values) {
    super(...values);
    this.#detail = values[1]?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }
}

// What a listener throws, or rejects with, is an uncaught exception, and the other listeners still run.
function reportLater(error) {
  native.nextTick(() => {
    throw error;
  });
}

const capturesBy = (options) => Boolean(Object(options) === options ? options.capture : options);

let listenersOf;

class EventTarget {
  // By type, a Set of { listener, captures, once, passive }.
  #registrations = new Map();

  #find(type, listener, options) {
    const captures = capturesBy(options);
    for (const entry of this.#registrations.get(type) ?? []) {
      if (entry.listener === listener && entry.captures === captures) return entry;
    }
    return undefined;
  }

  addEventListener(given, listener, options = undefined) {
    if (arguments.length < 2) throw missingArguments('type', 'listener');
    const type = `${given}`;
    const { once, passive, signal } = Object(options) === options ? options : {};
    if (listener === null || listener === undefined) return;
    if (Object(listener) !== listener) throw wrongType('listener', 'an instance of EventListener', listener);
    if (requireSignal('options.signal', signal)?.aborted || this.#find(type, listener, options)) return;
    if (!this.#registrations.has(type)) this.#registrations.set(type, new Set());
    const entry = { listener, captures: capturesBy(options), once, passive };
    this.#registrations.get(type).add(entry);
    signal?.addEventListener('abort', () => this.#registrations.get(type).delete(entry), { once: true });
  }

  removeEventListener(type, listener, options = undefined) {
    if (arguments.length < 2) throw missingArguments('type', 'listener');
    this.#registrations.get(`${type}`)?.delete(this.#find(`${type}`, listener, options));
  }

  dispatchEvent(event) {
    if (arguments.length === 0) throw missingArguments('event');
    const dispatch = dispatchOf(event);
    if (!dispatch) throw wrongType('event', 'an instance of Event', event);
    if (dispatch.isRunning)
      throw withCode(new Error(`The event "${event.type}" is already being dispatched`), 'ERR_EVENT_RECURSION');
    const entries = this.#registrations.get(event.type);
    Object.assign(dispatch, { target: this, isRunning: true });
    for (const entry of [...(entries ?? [])]) {
      if (dispatch.isStopped) break;
      if (!entries.has(entry)) continue;
      if (entry.once) entries.delete(entry);
      dispatch.isPassive = entry.passive;
      try {
        const { listener } = entry;
        const result =
          typeof listener === 'function' ? Reflect.apply(listener, this, [event]) : listener.handleEvent?.(event);
        if (typeof result?.then === 'function') result.then(undefined, reportLater);
      } catch (error) {
        reportLater(error);
      }
    }
    Object.assign(dispatch, { isRunning: false, isPassive: false, isStopped: false });
    return !event.defaultPrevented;
  }

  static {
    listenersOf = (target, type) => Array.from(target.#registrations.get(type) ?? [], (entry) => entry.listener);
  }
}

// An event that the host, not the program, makes.
function trustedEvent(type) {
  const event = new Event(type);
  dispatchOf(event).isTrusted = true;
  return event;
}

for (const Class of [Event, CustomEvent])
  asWebInterface(Class, ['type', 'defaultPrevented', 'cancelable', 'timeStamp']);
asWebInterface(EventTarget, []);

return { CustomEvent, Event, EventTarget, listenersOf, trustedEvent };
