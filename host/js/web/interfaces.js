// What the web's classes have in common.

const INSPECT = Symbol.for('nodejs.util.inspect.custom');

// Tags the class, makes its members enumerable, and has `inspect` show the `shown` properties of an instance.
function asWebInterface({ name, prototype }, shown) {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  function show(depth, options, inspect) {
    if (depth < 0) return `[${this.constructor.name}]`;
    return `${this.constructor.name} ${inspect(Object.fromEntries(shown.map((key) => [key, this[key]])), options)}`;
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  Object.defineProperty(prototype, INSPECT, { value: show, writable: true, configurable: true });
}

return { INSPECT, asWebInterface };
