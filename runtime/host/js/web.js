// The web's globals that libraries take for granted: base64 and structuredClone.
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const ERRORS = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

const named = (name, message) => Object.assign(new Error(message), { name });

// Regroups values of `from` bits into values of `to` bits; the last, unfinished one is padded or dropped.
function regroup(values, from, to, keepsRest) {
  const groups = [];
  let bits = 0;
  let count = 0;
  for (const value of values) {
    bits = (bits << from) | value;
    for (count += from; count >= to; count -= to) groups.push((bits >> (count - to)) & ((1 << to) - 1));
  }
  if (keepsRest && count > 0) groups.push((bits << (to - count)) & ((1 << to) - 1));
  return groups;
}

function btoa(data) {
  const text = `${data}`;
  if (/[^\0-\xff]/.test(text)) throw named('InvalidCharacterError', 'Invalid character');
  const bytes = text.split('').map((character) => character.charCodeAt(0));
  const digits = regroup(bytes, 8, 6, true).map((value) => DIGITS[value]);
  return digits.join('').padEnd(Math.ceil(text.length / 3) * 4, '=');
}

function atob(data) {
  let text = `${data}`.replace(/[\t\n\f\r ]/g, '');
  if (text.length % 4 === 0) text = text.replace(/==?$/, '');
  if (text.length % 4 === 1 || /[^A-Za-z0-9+/]/.test(text)) {
    throw named('InvalidCharacterError', 'The string to be decoded is not correctly encoded.');
  }
  const values = text.split('').map((digit) => DIGITS.indexOf(digit));
  const characters = regroup(values, 6, 8, false).map((byte) => String.fromCharCode(byte));
  return characters.join('');
}

// The copy of an object, still without its entries and properties.
function startCopy(value, kind, copyOf) {
  switch (kind) {
    case 'Object':
      return {};
    case 'Array':
      return new Array(value.length);
    case 'Map':
      return new Map();
    case 'Set':
      return new Set();
    case 'Date':
      return new Date(value);
    case 'RegExp':
      return new RegExp(value.source, value.flags);
    case 'PrimitiveWrapper':
    case 'StringWrapper':
      return Object(copyOf(native.unbox(value)));
    case 'ArrayBuffer':
      return value.slice(0);
    case 'TypedArray':
    case 'DataView':
      return new globalThis[value[Symbol.toStringTag]](copyOf(value.buffer), value.byteOffset, value.length ?? value.byteLength);
    case 'Error':
      return Object.defineProperty(new (ERRORS[value.name] ?? Error)(value.message), 'stack', { value: value.stack });
    default:
      throw named('DataCloneError', `${require('inspect')(value)} could not be cloned.`);
  }
}

function structuredClone(original) {
  const copies = new Map();
  function copyOf(value) {
    const kind = native.kindOf(value);
    if (kind === undefined && typeof value !== 'symbol') return value;
    if (copies.has(value)) return copies.get(value);
    const copy = startCopy(value, kind, copyOf);
    copies.set(value, copy);
    if (kind === 'Map') value.forEach((item, key) => copy.set(copyOf(key), copyOf(item)));
    if (kind === 'Set') value.forEach((item) => copy.add(copyOf(item)));
    if (kind === 'Object' || kind === 'Array') {
      for (const key of Object.keys(value)) %CreateDataProperty(copy, key, copyOf(value[key]));
    }
    return copy;
  }
  return copyOf(original);
}

return { atob, btoa, structuredClone };
