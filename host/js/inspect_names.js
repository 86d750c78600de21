// For util.inspect: the text of strings, numbers, functions and errors, and what other objects are called.

const ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\' };

const BUILTIN_CLASS =
  /^(Object|Array|Function|Date|RegExp|(Weak)?(Map|Set|Ref)|Number|String|Boolean|Symbol|BigInt|Promise|ArrayBuffer|DataView|(Eval|Range|Reference|Syntax|Type|URI|Aggregate)?Error|(Big)?(Int|Uint|Float)\d+(Clamped)?Array)$/;

const { hasOwn, getOwnPropertyDescriptor, getPrototypeOf } = Object;
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

function escapeCharacter(character) {
  const code = character.charCodeAt(0);
  if (code > 0xff) return '\\u' + code.toString(16);
  return ESCAPES[character] ?? '\\x' + code.toString(16).toUpperCase().padStart(2, '0');
}

const escapeText = (text) => text.replace(/[\0-\x1f\\\x7f-\x9f\ud800-\udfff]/gu, escapeCharacter);

// Digits in threes, from the point outwards.
function withSeparators(text) {
  const [, sign, whole, fraction, rest] = /^(-?)(\d+)(\.\d+)?(n?)$/.exec(text) ?? [];
  if (!whole) return text;
  const head = whole.length % 3 || 3;
  return (
    sign +
    whole.slice(0, head) +
    whole.slice(head).replace(/.../g, '_$&') +
    (fraction?.replace(/\d{3}(?=\d)/g, '$&_') ?? '') +
    rest
  );
}

// In the first kind of quotes that the text does not itself contain.
function quote(text) {
  const escaped = escapeText(text);
  if (!text.includes("'")) return `'${escaped}'`;
  if (!text.includes('"')) return `"${escaped}"`;
  if (!text.includes('`') && !text.includes('${')) return `\`${escaped}\``;
  return `'${escaped.replaceAll("'", "\\'")}'`;
}

function isInstance(value, constructor) {
  try {
    return value instanceof constructor;
  } catch {
    return false;
  }
}

// Whether `holder` is the prototype of one of the language's own classes.
function isBuiltinClass(holder) {
  const constructor = getOwnPropertyDescriptor(holder, 'constructor')?.value;
  return typeof constructor === 'function' && BUILTIN_CLASS.test(constructor.name);
}

// For showHidden: [holder, key] for what the nearest of the program's own prototypes hold, other than methods.
function inheritedKeys(value) {
  const MOST_PROTOTYPES = 3;
  const found = [];
  const seen = new Set(['constructor']);
  let holder = getPrototypeOf(value);
  for (
    let count = 0;
    holder !== null && count < MOST_PROTOTYPES && !isBuiltinClass(holder);
    count++, holder = getPrototypeOf(holder)
  ) {
    for (const key of Reflect.ownKeys(holder)) {
      if (!seen.has(key) && !hasOwn(value, key) && typeof getOwnPropertyDescriptor(holder, key).value !== 'function')
        found.push([holder, key]);
      seen.add(key);
    }
  }
  return found;
}

// Null for an object without a prototype.
function constructorName(value) {
  for (let holder = value; holder !== null; holder = getPrototypeOf(holder)) {
    const constructor = getOwnPropertyDescriptor(holder, 'constructor')?.value;
    if (typeof constructor === 'function' && constructor.name !== '' && isInstance(value, constructor)) {
      return String(constructor.name);
    }
  }
  const prototype = getPrototypeOf(value);
  return prototype && `Object <${require('inspect')(prototype, { depth: -1, customInspect: false })}>`;
}

// What an object is called: its constructor and, where that differs, its Symbol.toStringTag.
class Title {
  constructor(value, showsHidden) {
    this.name = constructorName(value);
    const tag = value[Symbol.toStringTag];
    const isShownAsProperty = (showsHidden ? hasOwn : isEnumerable)(value, Symbol.toStringTag);
    this.tag = typeof tag === 'string' && tag !== this.name && !isShownAsProperty ? tag : '';
  }

  isPlain(name) {
    return this.name === name && this.tag === '';
  }

  // Such as "Map(2)" or "[Object: null prototype]".
  text(fallback, size = '') {
    const name = this.name === null ? `[${fallback}${size}: null prototype]` : this.name + size;
    return this.tag && (this.name !== null || this.tag !== fallback) ? `${name} [${this.tag}]` : name;
  }

  get tagSuffix() {
    return this.tag && ` [${this.tag}]`;
  }
}

function functionText(value, title) {
  const source = Function.prototype.toString.call(value);
  if (/^class\b(?!\s*\()/.test(source) && source.endsWith('}')) {
    const name = (hasOwn(value, 'name') && value.name) || '(anonymous)';
    const parent = title.name === null ? '[null prototype]' : getPrototypeOf(value).name;
    return `[class ${String(name)}${title.tagSuffix}${parent ? ` extends ${parent}` : ''}]`;
  }
  const type = native.functionType(value);
  const name = value.name === '' ? ' (anonymous)' : `: ${String(value.name)}`;
  const subclass = title.name === null || title.name === type ? '' : ` ${title.name}`;
  return `[${type}${title.name === null ? ' (null prototype)' : ''}${name}]${subclass}${title.tagSuffix}`;
}

// The stack, under the name of the error's class. Leaves in `keys` only what that does not show, unless `showsHidden`.
function errorText(error, title, keys, showsHidden) {
  let text = error.stack ? String(error.stack) : Error.prototype.toString.call(error);
  for (const key of ['name', 'message', 'stack']) {
    if (!showsHidden && keys.includes(key) && text.includes(error[key])) keys.splice(keys.indexOf(key), 1);
  }
  // V8 makes an error's stack before its other properties.
  if (showsHidden && keys.includes('stack')) keys.unshift(...keys.splice(keys.indexOf('stack'), 1));
  if ('cause' in error && !keys.includes('cause')) keys.push('cause');
  if (Array.isArray(error.errors) && !keys.includes('errors')) keys.push('errors');

  const name = String(error.name ?? title.name ?? 'Error');
  const className = title.text('Error');
  if (name.endsWith('Error') && text.startsWith(name) && /^[:\n]?$/.test(text.charAt(name.length))) {
    text = (className.includes(name) ? className : `${className} [${name}]`) + text.slice(name.length);
  }
  return text.includes('\n    at ') ? text : `[${text}]`;
}

return {
  Title,
  errorText,
  escapeText,
  functionText,
  inheritedKeys,
  isBuiltinClass,
  isEnumerable,
  isInstance,
  quote,
  withSeparators,
};
