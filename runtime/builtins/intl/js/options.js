// Reads an `options` argument. A program can see the order of the reads, so the classes keep to ECMA-402's.

const cached = require('cache');

const NO_OPTIONS = { __proto__: null };
const isKeywordValue = (text) => cached(`keyword ${text}`, () => /^[a-z\d]{3,8}(-[a-z\d]{3,8})*$/i.test(text));

return class Options {
  #object;
  #owner;

  // The older classes take a primitive for its wrapper.
  constructor(object, owner, takesPrimitives = true) {
    if (object === null || (!takesPrimitives && object !== undefined && !%IsObject(object)))
      throw new TypeError(`The options of ${owner} must be an object`);
    this.#object = object === undefined ? NO_OPTIONS : %ToObject(object);
    this.#owner = owner;
  }

  raw(name) {
    return this.#object[name];
  }

  boolean(name) {
    const value = this.#object[name];
    return value === undefined ? undefined : !!value;
  }

  string(name) {
    const value = this.#object[name];
    return value === undefined ? undefined : `${value}`;
  }

  choice(name, choices, fallback) {
    const value = this.string(name);
    if (value === undefined) return fallback;
    if (!choices.includes(value)) throw this.outOfRange(name, value);
    return value;
  }

  // What could stand in a tag's `-u-` extension.
  keyword(name) {
    const value = this.string(name);
    if (value !== undefined && !isKeywordValue(value)) throw new RangeError(`Invalid ${name} : ${value}`);
    return value?.toLowerCase();
  }

  // Either way of matching gives the same locale.
  localeMatcher() {
    this.choice('localeMatcher', ['lookup', 'best fit']);
  }

  integer(name, least, most, fallback) {
    return Options.toInteger(name, this.#object[name], least, most, fallback);
  }

  static toInteger(name, value, least, most, fallback) {
    if (value === undefined) return fallback;
    const number = +value;
    if (!(number >= least && number <= most)) throw new RangeError(`${name} value is out of range.`);
    return number | 0;
  }

  outOfRange(name, value) {
    return new RangeError(`Value ${value} out of range for ${this.#owner} options property ${name}`);
  }
};
