// Two kinds of export: one that is made when first read, and one that stands in for what Seafan lacks.

const { unsupported } = require('errors');

// `makers` has a function for each name. A program may assign to such an export, as to any other.
function withLazyExports(target, makers) {
  for (const [name, make] of Object.entries(makers)) {
    const settle = (holder, value) => {
      Reflect.defineProperty(holder, name, { value, writable: true, enumerable: true, configurable: true });
      return value;
    };
    Object.defineProperty(target, name, {
      get: () => settle(target, make()),
      set(value) {
        settle(this, value);
      },
      enumerable: true,
      configurable: true,
    });
  }
  return target;
}

// Libraries import, wrap and extend much that they never call. So each of `names`, which spaces separate, is a function
// and a class, and only a call throws.
function refusals(owner, names) {
  const made = {};
  for (const name of names.split(/\s+/)) {
    const refuse = function () {
      throw unsupported(`${owner}.${name}`);
    };
    made[name] = Object.defineProperty(refuse, 'name', { value: name });
  }
  return made;
}

return { refusals, withLazyExports };
