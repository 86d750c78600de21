// process.env: it holds only strings, and only those that a real environment could.

const { withCode } = require('errors');

const variables = {};
const refusal = (reason) => withCode(new TypeError(`'process.env' ${reason}`), 'ERR_INVALID_OBJECT_DEFINE_PROPERTY');
const beforeNull = (text) => text.split('\0', 1)[0];

function store(name, value) {
  Object.defineProperty(variables, name, { value, writable: true, enumerable: true, configurable: true });
}

function assign(key, value) {
  const name = beforeNull(`${key}`);
  const text = beforeNull(`${value}`);
  if (name === 'TZ') native.setTimeZone(text);
  if (name !== '' && !name.includes('=')) store(name, text);
  return true;
}

for (const variable of native.environment()) {
  const equals = variable.indexOf('=');
  if (equals > 0) store(variable.slice(0, equals), variable.slice(equals + 1));
}

const environment = new Proxy(variables, {
  // An object that only inherits from it gets a property of its own.
  set: (target, key, value, receiver) =>
    receiver === environment ? assign(key, value) : Reflect.set(target, key, value, receiver),
  defineProperty(target, key, descriptor) {
    if ('get' in descriptor || 'set' in descriptor)
      throw refusal('does not accept an accessor(getter/setter) descriptor');
    if (!('value' in descriptor && descriptor.configurable && descriptor.writable && descriptor.enumerable)) {
      throw refusal('only accepts a configurable, writable, and enumerable data descriptor');
    }
    return assign(key, descriptor.value);
  },
  deleteProperty(target, key) {
    if (key === 'TZ') native.setTimeZone(undefined);
    return delete target[key];
  },
  preventExtensions: () => false,
});

return environment;
