// flags: --expose-gc
// Every kind of old holder keeps a young value that only it refers to.
const key = {};
class Private {
  #field;
  static write = (object, value) => (object.#field = value);
  static read = (object) => object.#field;
}
const filled = (length) => Array.from({ length }, () => null);
const field = (name) => [(holder, value) => (holder[name] = value), (holder) => holder[name]];
const entry = [(holder, value) => holder.set(key, value), (holder) => holder.get(key)];
function variable() {
  let kept;
  return { write: (value) => (kept = value), read: () => kept };
}
function* suspended() {
  for (let kept; ; ) kept = (yield kept) ?? kept;
}
function started() {
  const generator = suspended();
  generator.next();
  return generator;
}

const holders = {
  'in-object field': [() => ({ slot: null }), ...field('slot')],
  'added field': [() => ({}), ...field('slot')],
  'overflow field': [() => Object.assign({}, { a: 1, b: 1, c: 1, d: 1, slot: null }), ...field('slot')],
  'field that was a double': [() => ({ raw: 0.5 }), ...field('raw')],
  'private field': [() => new Private(), Private.write, Private.read],
  dictionary: [() => Object.create(null), ...field('slot')],
  global: [() => globalThis, ...field('slot')],
  element: [() => filled(4), ...field(2)],
  'element of a large array': [() => filled(3000), ...field(2999)],
  'element of a Smi array': [() => [1, 2, 3], ...field(1)],
  'sparse element': [() => Object.assign([], { 100000: null }), ...field(50000)],
  push: [() => filled(4), (holder, value) => holder.push(value), (holder) => holder.at(-1)],
  unshift: [() => filled(3000), (holder, value) => holder.unshift(value), (holder) => holder[0]],
  fill: [() => filled(3000), (holder, value) => holder.fill(value, 1500), (holder) => holder[2000]],
  'store, then shift': [() => filled(3000), (holder, value) => ((holder[1] = value), holder.shift()), (holder) => holder[0]],
  'store, then reverse': [() => filled(3000), (holder, value) => ((holder[0] = value), holder.reverse()), (holder) => holder[2999]],
  prototype: [() => ({}), Object.setPrototypeOf, Object.getPrototypeOf],
  'prototype property': [() => function () {}, ...field('prototype')],
  variable: [variable, (holder, value) => holder.write(value), (holder) => holder.read()],
  generator: [started, (holder, value) => holder.next(value), (holder) => holder.next().value],
  Map: [() => new Map(), ...entry],
  WeakMap: [() => new WeakMap(), ...entry],
  Set: [() => new Set(), (holder, value) => holder.clear() ?? holder.add(value), (holder) => [...holder][0]],
};

for (const [name, [make, write, read]] of Object.entries(holders)) {
  const holder = make();
  let intact = 0;
  // The later rounds store through a warm inline cache.
  for (let round = 0; round < 4; round++) {
    gc({ type: 'minor' });
    (() => void write(holder, { items: [round, name] }))();
    gc({ type: 'minor' });
    // These take the value's place if it was freed.
    for (let i = 0; i < 300; i++) Object.is({ items: [-1, 'filler'] }, holder);
    if (read(holder).items.join() === `${round},${name}`) intact++;
  }
  console.log(name, intact);
}
