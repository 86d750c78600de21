// util.inspect: any value as the text that node shows for it.

const {
  Title,
  errorText,
  escapeText,
  functionText,
  inheritedKeys,
  isEnumerable,
  isInstance,
  quote,
  withSeparators,
} = require('inspect_names');
const { arrange, visibleWidth } = require('layout');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const DEFAULT_OPTIONS = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};
const UNINITIALIZED = Symbol();
const TYPED_ARRAY_KEYS = ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset', 'buffer'];

const { hasOwn, getOwnPropertyDescriptor } = Object;
const plural = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const typedArrayGet = (array, key) => Reflect.get(Object.getPrototypeOf(Uint8Array.prototype), key, array);

class Inspector {
  constructor(options) {
    this.options = options;
    this.indent = 0;
    this.ancestors = [];
    this.circular = [];
    this.latestLevel = 0;
  }

  paint(text, style) {
    if (this.options.stylize && style) return this.options.stylize(text, style);
    if (!this.options.colors || !style) return text;
    const { paint, styles } = require('util/colors');
    return paint(text, styles[style]);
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
    return this.paint(
      this.options.numericSeparator ? withSeparators(text) : text,
      value === null ? 'null' : typeof value,
    );
  }

  value(subject, level) {
    if (Object(subject) !== subject) return this.primitive(subject);
    const value = native.proxyTarget(subject);
    if (native.isProxy(value)) return this.paint('<Revoked Proxy>', 'special');
    if (this.options.showProxy && value !== subject) return this.proxy(subject, level);
    const custom = this.options.customInspect && value[CUSTOM];
    if (typeof custom === 'function' && custom !== inspect && value.constructor?.prototype !== value) {
      const depth = this.options.depth - level;
      const stylize = (text, style) => this.paint(text, style);
      const shown = custom.call(subject, depth, { ...this.options, depth, stylize }, inspect);
      if (shown !== subject) return typeof shown === 'string' ? this.indentLines(shown) : this.value(shown, level);
    }
    if (!this.ancestors.includes(value)) return this.object(value, level);
    if (!this.circular.includes(value)) this.circular.push(value);
    return this.paint(`[Circular *${this.circular.indexOf(value) + 1}]`, 'special');
  }

  member(value, indent = 2) {
    this.indent += indent;
    const text = this.value(value, this.ancestors.length);
    this.indent -= indent;
    return text;
  }

  proxy(proxy, level) {
    if (level > this.options.depth) return this.paint('Proxy [Array]', 'special');
    this.ancestors.push(proxy);
    const text = this.pair(native.proxyParts(proxy), 'Proxy [');
    this.ancestors.pop();
    return text;
  }

  object(value, level) {
    const title = new Title(value, this.options.showHidden);
    const kind = native.kindOf(value);
    const keys =
      kind === 'ModuleNamespace' && !this.options.showHidden
        ? Object.getOwnPropertyNames(value)
        : native.namedKeys(value, this.options.showHidden);
    const form = { base: '', open: '{', close: '}', ...this.formOf(value, kind, title, keys) };
    const inherited = this.options.showHidden && level <= this.options.depth ? inheritedKeys(value) : [];
    if (keys.length + inherited.length === 0 && !form.entries)
      return form.base ? this.paint(form.base, form.style) : form.open + form.close;
    if (level > this.options.depth) {
      const name = title.text(form.type ?? 'Object');
      return this.paint(kind === 'RegExp' ? form.base : title.name === null ? name : `[${name}]`, 'special');
    }

    this.latestLevel = level;
    this.ancestors.push(value);
    const items = form.entries?.() ?? [];
    const properties = [...keys.map((key) => [value, key]), ...inherited].map(([holder, key]) =>
      this.entry(value, holder, key, form),
    );
    this.ancestors.pop();
    const { sorted } = this.options;
    const entries = [...items, ...properties];
    if (sorted) {
      const tail = entries.splice(form.list ? items.length : 0);
      tail.sort(sorted === true ? undefined : sorted).forEach((entry) => entries.push(entry));
    }
    if (this.circular.includes(value)) {
      const mark = this.paint(`<ref *${this.circular.indexOf(value) + 1}>`, 'special');
      if (this.options.compact === true) form.open = `${mark} ${form.open}`;
      else form.base = form.base ? `${mark} ${form.base}` : mark;
    }
    form.isCut = entries.length > this.options.maxArrayLength;
    return arrange(entries, form, this.latestLevel - level, this.options, this.indent);
  }

  // How an object of this kind is shown, apart from its properties: a `base` text, brackets, and its `entries`.
  formOf(value, kind, title, keys) {
    const titled = (entries, size) => ({ type: kind, open: `${title.text(kind, size)} {`, entries });
    const listed = (type, length) => ({
      type,
      open: title.isPlain('Array') ? '[' : `${title.text(type, `(${length})`)} [`,
      close: ']',
      list: value,
      entries: length > 0 ? () => this.elements(value, length) : undefined,
    });
    const prefixed = (text) => (title.isPlain(kind) ? text : `${title.text(kind)} ${text}`);
    if (typeof value === 'function') return { base: functionText(value, title), style: 'special' };
    if (kind === 'Error' || isInstance(value, Error))
      return { base: this.indentLines(errorText(value, title, keys, this.options.showHidden)) };
    switch (kind) {
      case 'Array':
        return listed(kind, value.length);
      case 'TypedArray':
        if (this.options.showHidden) keys.unshift(...TYPED_ARRAY_KEYS);
        return listed(typedArrayGet(value, Symbol.toStringTag), typedArrayGet(value, 'length'));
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
        const show = (item) => (hasPairs ? this.pair(item).replaceAll('\n', '\n  ') : this.member(item));
        return { open, entries: () => this.firstOf(items, show) };
      }
      case 'WeakMap':
      case 'WeakSet':
        return titled(() => [this.paint('<items unknown>', 'special')]);
      case 'Promise':
        return titled(() => [this.promiseState(value)]);
      case 'ArrayBuffer':
        keys.unshift('byteLength');
        if (Reflect.get(ArrayBuffer.prototype, 'detached', value)) return titled(() => ['(detached)']);
        // Under a typed array, it would repeat the items.
        return titled(
          native.kindOf(this.ancestors.at(-1)) === 'TypedArray' ? undefined : () => [this.bytes(new Uint8Array(value))],
        );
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
    const text = inspect(primitive, { ...this.options, colors: false, stylize: undefined, breakLength: Infinity });
    return { base: `[${type}${subclass}: ${text}]${title.tagSuffix}`, style: typeof primitive };
  }

  pair(parts, open = '[') {
    return arrange(
      parts.map((part) => this.member(part)),
      { base: '', open, close: ']' },
      0,
      this.options,
      this.indent,
    );
  }

  promiseState(promise) {
    const { state, result } = native.promiseState(promise);
    if (state === 'pending') return this.paint('<pending>', 'special');
    return (state === 'rejected' ? this.paint('<rejected>', 'special') + ' ' : '') + this.member(result);
  }

  bytes(bytes) {
    const shown = Array.from(bytes.subarray(0, this.options.maxArrayLength), (byte) =>
      byte.toString(16).padStart(2, '0'),
    );
    const rest = shown.length < bytes.length ? ` ... ${plural(bytes.length - shown.length, 'more byte')}` : '';
    return `${this.paint('[Uint8Contents]', 'special')}: <${shown.join(' ')}${rest}>`;
  }

  firstOf(items, show) {
    const shown = items.slice(0, this.options.maxArrayLength).map(show);
    return shown.length < items.length ? [...shown, `... ${plural(items.length - shown.length, 'more item')}`] : shown;
  }

  // A run of holes is one entry.
  elements(list, length) {
    const entries = [];
    let present;
    let index = 0;
    while (index < length && entries.length < this.options.maxArrayLength) {
      if (hasOwn(list, index)) {
        entries.push(this.property(list, list, index++));
        continue;
      }
      present ??= native.indexKeys(list, true);
      const end = Number(present.find((key) => key > index) ?? length);
      entries.push(this.paint(`<${plural(end - index, 'empty item')}>`, 'undefined'));
      index = end;
    }
    if (index < length) entries.push(`... ${plural(length - index, 'more item')}`);
    return entries;
  }

  key(object, key, isHidden) {
    if (typeof key === 'symbol') return `[${this.paint(escapeText(String(key)), 'symbol')}]`;
    if (key === '__proto__') return "['__proto__']";
    const isExport = native.kindOf(object) === 'ModuleNamespace';
    if (!isExport && (hasOwn(object, key) ? !isEnumerable(object, key) : isHidden)) return `[${escapeText(key)}]`;
    return /^[a-zA-Z_]\w*$/.test(key) ? key : this.paint(quote(key), 'string');
  }

  // With `compact: true`, a long value starts on a line of its own.
  entry(object, holder, key, form) {
    const hangs = this.options.compact === true && !form.list;
    const text = this.property(object, holder, key, hangs ? 3 : 2);
    const gap = hangs && visibleWidth(text) > this.options.breakLength ? this.indentLines('\n   ') : ' ';
    return `${this.key(holder, key, native.kindOf(object) === 'TypedArray')}:${gap}${text}`;
  }

  property(object, holder, key, indent) {
    const { value, get, set } = this.descriptor(holder, key);
    if (value === UNINITIALIZED) return this.paint('<uninitialized>', 'special');
    if (!get && !set) return this.member(value, indent);
    const label = get && set ? 'Getter/Setter' : get ? 'Getter' : 'Setter';
    const { getters } = this.options;
    if (!get || (getters !== true && getters !== (set ? 'set' : 'get'))) return this.paint(`[${label}]`, 'special');
    try {
      const result = get.call(object);
      return Object(result) === result ? `[${label}] ${this.member(result)}` : `[${label}: ${this.member(result)}]`;
    } catch (error) {
      return `[${label}: <Inspection threw (${error.message})>]`;
    }
  }

  // An error's stack is shown as data, as V8 has it, and a module's export may have no value yet.
  descriptor(holder, key) {
    const kind = native.kindOf(holder);
    if (kind === 'Error' && key === 'stack') return { value: holder.stack };
    try {
      return getOwnPropertyDescriptor(holder, key) ?? { value: holder[key] };
    } catch (error) {
      if (kind !== 'ModuleNamespace') throw error;
      return { value: UNINITIALIZED };
    }
  }
}

function inspect(value, given, depth = inspect.defaultOptions.depth, colors = inspect.defaultOptions.colors) {
  const options = { ...inspect.defaultOptions, depth, colors, ...(given === true ? { showHidden: true } : given) };
  options.depth ??= Infinity;
  for (const limit of ['maxArrayLength', 'maxStringLength']) options[limit] = Math.max(options[limit] ?? Infinity, 0);
  return new Inspector(options).value(value, 0);
}
inspect.custom = CUSTOM;
for (const name of ['colors', 'styles'])
  Object.defineProperty(inspect, name, { get: () => require('util/colors')[name], enumerable: true });
// What is assigned adds to the options that are there.
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => DEFAULT_OPTIONS,
  set(options) {
    Object.assign(DEFAULT_OPTIONS, require('errors').requireObject('options', options));
  },
});

return inspect;
