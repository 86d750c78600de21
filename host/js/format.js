// util.format: a message with % specifiers, then the remaining values.

const inspect = require('inspect');
const { isBuiltinClass } = require('inspect_names');

// Whether the program, rather than the language, says what the object's text is.
function hasOwnTextForm(subject) {
  const object = native.proxyTarget(subject);
  if (native.isProxy(object)) return false;
  let holder = object;
  const definesText = (key) => Object.hasOwn(holder, key) && typeof object[key] === 'function';
  while (holder !== null && !['toString', Symbol.toPrimitive].some(definesText)) holder = Object.getPrototypeOf(holder);
  return holder !== null && (holder === object || !isBuiltinClass(holder));
}

const showNumber = (value, options) => inspect(value, { ...options, colors: false });

function asString(value, options) {
  if (typeof value === 'number' || typeof value === 'bigint') return showNumber(value, options);
  if (typeof value === 'object' && value !== null && !hasOwnTextForm(value))
    return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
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

const numeric = (convert) => (value, options) => showNumber(typeof value === 'symbol' ? NaN : convert(value), options);

const SPECIFIERS = {
  s: asString,
  d: numeric((value) => (typeof value === 'bigint' ? value : Number(value))),
  i: numeric((value) => (typeof value === 'bigint' ? value : Number.parseInt(value))),
  f: numeric(Number.parseFloat),
  j: asJson,
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  O: (value, options) => inspect(value, options),
  c: () => '',
};

// `options` are those of `inspect`.
return function formatWithOptions(options, ...values) {
  if (typeof values[0] === 'string' && values.length > 1) {
    const message = values.shift().replace(/%([sdifjoOc%])/g, (specifier, letter) => {
      if (letter === '%') return '%';
      return values.length > 0 ? SPECIFIERS[letter](values.shift(), options) : specifier;
    });
    values.unshift(message);
  }
  return values.map((value) => (typeof value === 'string' ? value : inspect(value, options))).join(' ');
};
