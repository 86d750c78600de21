// util.format: a message with % specifiers, then the remaining values.

const inspect = require('inspect');

const BUILT_IN_NAME = /^(Object|Array|Function|Date|RegExp|Map|Set|Number|String|Boolean|Symbol|BigInt|\w*Error|\w+Array)$/;

function hasOwnTextForm(object) {
  if (typeof object[Symbol.toPrimitive] === 'function' && native.kindOf(object) !== 'Date') return true;
  let holder = object;
  while (holder !== null && !Object.hasOwn(holder, 'toString')) holder = Object.getPrototypeOf(holder);
  return holder !== null && (holder === object || !BUILT_IN_NAME.test(holder.constructor?.name));
}

function asString(value) {
  if (typeof value === 'number' || typeof value === 'bigint') return inspect(value);
  if (typeof value === 'object' && value !== null && !hasOwnTextForm(value)) return inspect(value, { depth: 0 });
  return String(value);
}

function asJson(value) {
  try {
    return JSON.stringify(value);
  } catch (error) {
    if (error instanceof TypeError && error.message.includes('circular structure')) return '[Circular]';
    throw error;
  }
}

const numeric = (convert) => (value) => inspect(typeof value === 'symbol' ? NaN : convert(value));

const SPECIFIERS = {
  s: asString,
  d: numeric((value) => (typeof value === 'bigint' ? value : Number(value))),
  i: numeric((value) => (typeof value === 'bigint' ? value : Number.parseInt(value))),
  f: numeric(Number.parseFloat),
  j: asJson,
  o: (value) => inspect(value, { showHidden: true, depth: 4 }),
  O: (value) => inspect(value),
  c: () => '',
};

return function format(...values) {
  if (typeof values[0] === 'string' && values.length > 1) {
    const message = values.shift().replace(/%([sdifjoOc%])/g, (specifier, letter) => {
      if (letter === '%') return '%';
      return values.length > 0 ? SPECIFIERS[letter](values.shift()) : specifier;
    });
    values.unshift(message);
  }
  return values.map((value) => (typeof value === 'string' ? value : inspect(value))).join(' ');
};
