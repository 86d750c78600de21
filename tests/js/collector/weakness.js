// flags: --expose-gc
// modes: default no-opt baseline no-ic generic
// A stale word on the stack may keep a few objects, so each case counts many.
const COUNT = 200;
const many = (make) => Array.from({ length: COUNT }, (_, i) => make(i));
const watch = (make) => many((i) => new WeakRef(make(i)));
const table = new WeakMap();
const kept = [];
const keep = (value) => (kept.push(value), value);
const readers = many(() => Function('o', 'return o.x'));
const callers = many(() => Function('f', 'return f()'));

// Each key is reachable only through the value of the one before, and the tables are made in the worst order.
function chain(length) {
  const tables = Array.from({ length }, () => keep(new WeakMap())).reverse();
  const head = {};
  let last = head;
  for (const link of tables) link.set(last, (last = {}));
  return { head, last };
}

const cases = {
  unreachable: watch(() => ({})),
  reachable: watch(() => keep({})),
  'in a cycle': watch(() => {
    const object = {};
    return (object.self = object);
  }),
  'value of a live key': watch(() => {
    const key = keep({});
    return table.set(key, {}).get(key);
  }),
  'value that holds its own key': watch(() => {
    const key = {};
    return table.set(key, { key }).get(key);
  }),
  'end of a chain from a live key': watch(() => {
    const { head, last } = chain(10);
    keep(head);
    return last;
  }),
  'end of a chain from a dead key': watch(() => chain(10).last),
  'value in a dead table': watch(() => new WeakMap([[table, {}]]).get(table)),
  'prototype in a transition': watch(() => Object.getPrototypeOf(Object.setPrototypeOf({ a: 1 }, {}))),
  'prototype in a load cache': watch((i) => {
    const prototype = { x: 1 };
    for (let call = 0; call < 20; call++) readers[i](Object.create(prototype));
    return prototype;
  }),
  'target in call feedback': watch((i) => {
    const target = () => i;
    for (let call = 0; call < 20; call++) callers[i](target);
    return target;
  }),
};

// A WeakRef holds its target until the turn ends.
setTimeout(() => {
  gc();
  for (const [name, references] of Object.entries(cases)) {
    const alive = references.filter((reference) => reference.deref()).length;
    console.log(`${name}: ${alive === COUNT ? 'kept' : alive < COUNT / 20 ? 'freed' : alive}`);
  }
});
