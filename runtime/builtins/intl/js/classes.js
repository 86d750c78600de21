// Makes classes that look like built-in ones.

const { supportedLocales } = require('locales');

const { defineProperty, getOwnPropertyDescriptor } = Object;

function addMembers(target, tag, members) {
  for (const key of Reflect.ownKeys(members))
    defineProperty(target, key, { __proto__: null, ...getOwnPropertyDescriptor(members, key), enumerable: false });
  if (tag) defineProperty(target, Symbol.toStringTag, { __proto__: null, value: tag, configurable: true });
  return target;
}

// `attach` gives an object a state that no program can see, and `stateOf` finds it for a method.
function makeBrand(owner) {
  const states = new WeakMap();
  return {
    attach(object, state) {
      states.set(object, state);
      return object;
    },
    stateOf(object, method) {
      const state = states.get(object);
      if (state) return state;
      throw new TypeError(`Method ${owner}.prototype.${method} called on incompatible receiver`);
    },
  };
}

// `initialize(locales, options)` gives a new object's state, and `makeMethods(stateOf)` the prototype's members.
function defineClass({ name, needsNew, initialize, makeMethods }) {
  const { attach, stateOf } = makeBrand(`Intl.${name}`);
  function Class(locales = undefined, options = undefined) {
    if (new.target) return attach(this, initialize(locales, options));
    if (needsNew) throw new TypeError(`Constructor Intl.${name} requires 'new'`);
    return new Class(locales, options);
  }
  defineProperty(Class, 'name', { __proto__: null, value: name });
  defineProperty(Class, 'prototype', { __proto__: null, writable: false });
  addMembers(Class.prototype, `Intl.${name}`, makeMethods(stateOf));
  return addMembers(Class, undefined, {
    supportedLocalesOf(locales, options = undefined) {
      return supportedLocales(locales, options);
    },
  });
}

// What resolvedOptions gives: a copy without the properties that are undefined.
function withoutUndefined(options) {
  const copy = {};
  for (const key of Object.keys(options)) if (options[key] !== undefined) %CreateDataProperty(copy, key, options[key]);
  return copy;
}

return { addMembers, defineClass, makeBrand, withoutUndefined };
