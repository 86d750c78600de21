// setTimeout, setInterval and setImmediate.

const { Immediate, Timeout, clearTimeout, takeImmediate } = require('event_loop');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

const setTimeout = (callback, delay, ...values) => new Timeout(callback, delay, values, false);
const setImmediate = (callback, ...values) => new Immediate(callback, values);
for (const set of [setTimeout, setImmediate])
  Object.defineProperty(set, PROMISIFIED, { get: () => require('timers/promises')[set.name], enumerable: true });

return {
  setTimeout,
  setInterval: (callback, delay, ...values) => new Timeout(callback, delay, values, true),
  setImmediate,
  clearTimeout,
  clearInterval: (value) => clearTimeout(value),
  clearImmediate: (value) => void takeImmediate(value),
};
