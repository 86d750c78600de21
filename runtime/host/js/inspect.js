// util.inspect: any value as the text that node shows for it.

const { arrange } = require('layout');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const DEFAULT_OPTIONS = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
};
// The terminal codes that switch each style on and off.
const STYLES = {
  special: [36, 39],
  number: [33, 39],
  bigint: [33, 39],
  boolean: [33, 39],
  undefined: [90, 39],
  null: [1, 22],
  string: [32, 39],
  symbol: [32, 39],
  date: [35, 39],
  regexp: [31, 39],
};
const ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\' };

const { hasOwn, getOwnPropertyDescriptor, getPrototypeOf } = Object;
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

function escapeCharacter(character) {
  const code = character.charCodeAt(0);
  if (code > 0xff) return '\\u' + code.toString(16);
  return ESCAPES[character] ?? '\\x' + code.toString(16).toUpperCase().padStart(2, '0');
}

// In the first kind of quotes that the text does not itself contain.
function quote(text) {
  const escaped = text.replace(/[\0-\x1f\\\x7f-\x9f\ud800-\udfff]/gu, escapeCharacter);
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

// Null for an object without a prototype.
function constructorName(value) {
  for (let holder = value; holder !== null; holder = getPrototypeOf(holder)) {
    const constructor = getOwnPropertyDescriptor(holder, 'constructor')?.value;
    if (typeof constructor === 'function' && constructor.name !== '' && isInstance(value, constructor)) {
      return String(constructor.name);
    }
  }
  const prototype = getPrototypeOf(value);
  return prototype && `Object <${inspect(prototype, { depth: -1, customInspect: false })}>`;
}

// What an object is called: its constructor and, where that differs, its Symbol.toStringTag.
class Title {
  constructor(value) {
    this.name = constructorName(value);
    const tag = value[Symbol.toStringTag];
    this.tag = typeof tag === 'string' && tag !== this.name && !isEnumerable(value, Symbol.toStringTag) ? tag : '';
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
  const type = /^(Async)?(Generator)?Function$/.test(title.name) ? title.name : 'Function';
  const name = value.name === '' ? ' (anonymous)' : `: ${String(value.name)}`;
  const subclass = title.name === null || title.name === type ? '' : ` ${title.name}`;
  return `[${type}${title.name === null ? ' (null prototype)' : ''}${name}]${subclass}${title.tagSuffix}`;
}

// The stack, under the name of the error's class. Leaves in `keys` only what that does not show.
function errorText(error, title, keys) {
  let text = error.stack ? String(error.stack) : Error.prototype.toString.call(error);
  for (const key of ['name', 'message', 'stack']) {
    if (keys.includes(key) && text.includes(error[key])) keys.splice(keys.indexOf(key), 1);
  }
  if ('cause' in error && !keys.includes('cause')) keys.push('cause');
  if (Array.isArray(error.errors) && !keys.includes('errors')) keys.push('errors');

  const name = String(error.name ?? title.name ?? 'Error');
  const className = title.text('Error');
  if (name.endsWith('Error') && text.startsWith(name) && /^[:\n]?$/.test(text.charAt(name.length))) {
    text = (className.includes(name) ? className : `${className} [${name}]`) + text.slice(name.length);
  }
  return text.includes('\n    at ') ? text : `[${text}]`;
}

class Inspector {
  constructor(options) {
    this.options = options;
    this.indent = 0;
    this.ancestors = [];
    this.circular = [];
    this.latestLevel = 0;
  }

  paint(text, style) {
    const codes = this.options.colors && STYLES[style];
    return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
  }

  indentLines(text) {
    return text.replaceAll('\n', '\n' + ' '.repeat(this.indent));
  }

  string(text) {
    const { maxStringLength, breakLength, compact } = this.options;
    const hidden = text.length - maxStringLength;
    if (hidden > 0) text = text.slice(0, maxStringLength);
    const isLong = compact !== true && text.length > 16 && text.length > breakLength - this.indent - 4;
    const lines = (isLong ? text.split(/(?<=\n)/) : [text]).map((line) => this.paint(quote(line), 'string'));
    return lines.join(this.indentLines(' +\n  ')) + (hidden > 0 ? `... ${plural(hidden, 'more character')}` : '');
  }

  primitive(value) {
    if (typeof value === 'string') return this.string(value);
    const text = Object.is(value, -0) ? '-0' : typeof value === 'bigint' ? `${value}n` : String(value);
    return this.paint(text, value === null ? 'null' : typeof value);
  }

  value(subject, level) {
    if (Object(subject) !== subject) return this.primitive(subject);
    const value = native.proxyTarget(subject);
    if (value === null) return this.paint('<Revoked Proxy>', 'special');
    const custom = this.options.customInspect && value[CUSTOM];
    if (typeof custom === 'function' && custom !== inspect && value.constructor?.prototype !== value) {
      const depth = this.options.depth - level;
      const stylize = (text, style) => this.paint(text, style);
      const shown = custom.call(subject, depth, { ...this.options, depth, stylize }, inspect);
      if (shown !== subject) return typeof shown === 'object' ? this.value(shown, level) : this.indentLines(`${shown}`);
    }
    if (!this.ancestors.includes(value)) return this.object(value, level);
    if (!this.circular.includes(value)) this.circular.push(value);
    return this.paint(`[Circular *${this.circular.indexOf(value) + 1}]`, 'special');
  }

  member(value) {
    this.indent += 2;
    const text = this.value(value, this.ancestors.length);
    this.indent -= 2;
    return text;
  }

  object(value, level) {
    const title = new Title(value);
    const kind = native.kindOf(value);
    const keys = native.namedKeys(value, this.options.showHidden);
    const form = { base: '', open: '{', close: '}', ...this.formOf(value, kind, title, keys) };
    if (keys.length === 0 && !form.entries) return form.base ? this.paint(form.base, form.style) : form.open + form.close;
    if (level > this.options.depth) {
      const name = title.text(kind === 'Array' ? kind : 'Object');
      return this.paint(kind === 'RegExp' ? form.base : title.name === null ? name : `[${name}]`, 'special');
    }

    this.latestLevel = level;
    this.ancestors.push(value);
    const items = form.entries?.() ?? [];
    const properties = keys.map((key) => `${this.key(value, key)}: ${this.property(value, key)}`);
    this.ancestors.pop();
    const { sorted } = this.options;
    const entries = [...items, ...properties];
    if (sorted) {
      const tail = entries.splice(form.list ? items.length : 0);
      tail.sort(sorted === true ? undefined : sorted).forEach((entry) => entries.push(entry));
    }
    if (this.circular.includes(value)) {
      const mark = this.paint(`<ref *${this.circular.indexOf(value) + 1}>`, 'special');
      form.base = form.base ? `${mark} ${form.base}` : mark;
    }
    form.isCut = entries.length > this.options.maxArrayLength;
    return arrange(entries, form, this.latestLevel - level, this.options, this.indent);
  }

  // How an object of this kind is shown, apart from its properties: a `base` text, brackets, and its `entries`.
  formOf(value, kind, title, keys) {
    const titled = (entries, size) => ({ open: `${title.text(kind, size)} {`, entries });
    const listed = (open, length = value.length) => ({
      open,
      close: ']',
      list: value,
      entries: length > 0 ? () => this.elements(value) : undefined,
    });
    const prefixed = (text) => (title.isPlain(kind) ? text : `${title.text(kind)} ${text}`);
    if (typeof value === 'function') return { base: functionText(value, title), style: 'special' };
    if (kind === 'Error' || isInstance(value, Error)) return { base: this.indentLines(errorText(value, title, keys)) };
    switch (kind) {
      case 'Array':
      case 'TypedArray':
        return listed(title.isPlain('Array') ? '[' : `${title.text(kind, `(${value.length})`)} [`);
      case 'Arguments':
      case 'MappedArguments':
        return { open: '[Arguments] {' };
      case 'Map':
      case 'Set': {
        const items = [...(kind === 'Map' ? Map : Set).prototype.entries.call(value)];
        const show = ([key, item]) => this.member(key) + (kind === 'Map' ? ` => ${this.member(item)}` : '');
        return titled(items.length > 0 ? () => this.firstOf(items, show) : undefined, `(${items.length})`);
      }
      case 'MapIterator':
      case 'SetIterator': {
        const { items, hasPairs } = native.remainingItems(value);
        const open = `[${kind.slice(0, 3)} ${hasPairs ? 'Entries' : 'Iterator'}] {`;
        return { open, entries: () => this.firstOf(items, (item) => this.member(item)) };
      }
      case 'WeakMap':
      case 'WeakSet':
        return titled(() => [this.paint('<items unknown>', 'special')]);
      case 'Promise':
        return titled(() => [this.promiseState(value)]);
      case 'ArrayBuffer':
        keys.unshift('byteLength');
        return titled(() => [this.bytes(new Uint8Array(value))]);
      case 'DataView':
        keys.unshift('byteLength', 'byteOffset', 'buffer');
        return titled();
      case 'ModuleNamespace':
        return { open: '[Module: null prototype] {', entries: () => [] };
      case 'RegExp':
        return { base: prefixed(RegExp.prototype.toString.call(new RegExp(value))), style: 'regexp' };
      case 'Date':
        return { base: prefixed(new Date(value).toJSON() ?? 'Invalid Date'), style: 'date' };
      case 'PrimitiveWrapper':
      case 'StringWrapper':
        return this.boxedForm(native.unbox(value), title);
      default:
        return { open: title.isPlain('Object') ? '{' : `${title.text('Object')} {` };
    }
  }

  boxedForm(primitive, title) {
    const type = Object(primitive).constructor.name;
    const subclass = title.name === type ? '' : ` (${title.name ?? 'null prototype'})`;
    const text = inspect(primitive, { breakLength: Infinity });
    return { base: `[${type}${subclass}: ${text}]${title.tagSuffix}`, style: typeof primitive };
  }

  promiseState(promise) {
    const { state, result } = native.promiseState(promise);
    if (state === 'pending') return this.paint('<pending>', 'special');
    return (state === 'rejected' ? this.paint('<rejected>', 'special') + ' ' : '') + this.member(result);
  }

  bytes(bytes) {
    const shown = Array.from(bytes.subarray(0, this.options.maxArrayLength), (byte) => byte.toString(16).padStart(2, '0'));
    const rest = shown.length < bytes.length ? ` ... ${plural(bytes.length - shown.length, 'more byte')}` : '';
    return `${this.paint('[Uint8Contents]', 'special')}: <${shown.join(' ')}${rest}>`;
  }

  firstOf(items, show) {
    const shown = items.slice(0, this.options.maxArrayLength).map(show);
    return shown.length < items.length ? [...shown, `... ${plural(items.length - shown.length, 'more item')}`] : shown;
  }

  // A run of holes is one entry.
  elements(list) {
    const entries = [];
    let present;
    let index = 0;
    while (index < list.length && entries.length < this.options.maxArrayLength) {
      if (hasOwn(list, index)) {
        entries.push(this.property(list, index++));
        continue;
      }
      present ??= native.indexKeys(list, true);
      const end = Number(present.find((key) => key > index) ?? list.length);
      entries.push(this.paint(`<${plural(end - index, 'empty item')}>`, 'undefined'));
      index = end;
    }
    if (index < list.length) entries.push(`... ${plural(list.length - index, 'more item')}`);
    return entries;
  }

  key(object, key) {
    if (typeof key === 'symbol') return `[${this.paint(String(key), 'symbol')}]`;
    if (key === '__proto__') return "['__proto__']";
    if (hasOwn(object, key) && !isEnumerable(object, key)) return `[${key}]`;
    return /^[a-zA-Z_]\w*$/.test(key) ? key : this.paint(quote(key), 'string');
  }

  property(object, key) {
    const { value, get, set } = getOwnPropertyDescriptor(object, key) ?? { value: object[key] };
    if (!get && !set) return this.member(value);
    const label = get && set ? 'Getter/Setter' : get ? 'Getter' : 'Setter';
    if (!get || !this.options.getters) return this.paint(`[${label}]`, 'special');
    const result = object[key];
    return Object(result) === result ? `[${label}] ${this.member(result)}` : `[${label}: ${this.member(result)}]`;
  }
}

function inspect(value, given, depth = inspect.defaultOptions.depth, colors = inspect.defaultOptions.colors) {
  const options = { ...inspect.defaultOptions, depth, colors, ...(given === true ? { showHidden: true } : given) };
  for (const limit of ['depth', 'maxArrayLength', 'maxStringLength']) options[limit] ??= Infinity;
  return new Inspector(options).value(value, 0);
}
inspect.custom = CUSTOM;
inspect.defaultOptions = DEFAULT_OPTIONS;

return inspect;
