// EventEmitter, EventTarget, AbortController and the timers that take a signal.
// modes: default no-opt baseline
const EventEmitter = require('node:events');
const timers = require('node:timers/promises');

function Old() {
  EventEmitter.call(this);
}
require('util').inherits(Old, EventEmitter);
const mixed = Object.assign({}, EventEmitter.prototype);
for (const emitter of [new Old(), mixed]) {
  const heard = [];
  const late = () => heard.push('late');
  emitter.on('newListener', (event) => heard.push(`new ${event}`));
  emitter.once('a', (...values) => heard.push(values) && emitter.on('a', late));
  emitter.prependListener('a', function () {
    heard.push(this === emitter);
  });
  console.log(emitter.emit('a', 1, 2), emitter.emit('a'), emitter.emit('b'), heard, emitter.eventNames(), emitter.listenerCount('a', late));
  console.log(emitter.removeAllListeners('a').listeners('a'), emitter._eventsCount);
}
try {
  new EventEmitter().on(EventEmitter.errorMonitor, console.log).emit('error', 'text');
} catch (error) {
  console.log(error.code, error.message);
}

const target = new EventTarget();
const controller = new AbortController();
const listener = (event) => console.log('plain', event.type, event.detail, event.target === target, event.eventPhase);
target.addEventListener('x', listener);
target.addEventListener('x', listener);
target.addEventListener('x', { handleEvent: (event) => event.preventDefault() }, { once: true });
target.addEventListener('x', () => console.log('until aborted'), { signal: controller.signal });
console.log(target.dispatchEvent(new CustomEvent('x', { detail: 7, cancelable: true })), EventEmitter.getEventListeners(target, 'x').length);
const either = AbortSignal.any([new AbortController().signal, controller.signal]);
controller.signal.onabort = (event) => console.log(event.type, event.isTrusted, controller.signal.aborted);
controller.abort();
controller.abort('again');
const { reason } = either;
console.log(reason.name, reason.code, reason.message, reason instanceof DOMException, reason instanceof Error, controller, `${target}`);
console.log(target.dispatchEvent(new Event('x')), DOMException.TIMEOUT_ERR, new DOMException().name);

async function later() {
  const emitter = new EventEmitter({ captureRejections: true });
  emitter.on('work', async () => Promise.reject(new Error('rejected')));
  emitter.emit('work');
  console.log(await EventEmitter.once(emitter, 'never').catch((error) => error.message));
  const events = EventEmitter.on(emitter, 'n', { close: ['done'] });
  for (const event of ['n', 'n', 'done', 'n']) emitter.emit(event, event);
  for await (const values of events) console.log(values);
  console.log(emitter.eventNames());

  const failure = await timers.setTimeout(1e6, 0, { signal: AbortSignal.timeout(1) }).catch((error) => error);
  console.log(failure.name, failure.code, failure.cause.name, await timers.setImmediate('soon'));
  let count = 0;
  for await (const step of timers.setInterval(1, 2)) if ((count += step) > 4) break;

  process.once('uncaughtException', (error) => console.log('uncaught', error));
  target.addEventListener('y', () => {
    throw 'thrown';
  });
  target.addEventListener('y', () => console.log('the next still runs', count));
  target.dispatchEvent(new Event('y'));

  process.removeAllListeners('warning').on('warning', (warning) => console.log(warning.name, warning.count));
  emitter.setMaxListeners(1).on('z', listener).on('z', listener).on('z', listener);
}
later();
