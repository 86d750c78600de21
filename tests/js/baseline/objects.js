// Code that has shapes, targets and prototypes written into it must notice when they change.
function warm(f, ...args) {
  for (let i = 0; i < 4; i++) f(...args);
  return f;
}
function attempt(f, ...args) {
  try {
    return f(...args);
  } catch (error) {
    return error.name;
  }
}
function show(label, ...values) {
  console.log(label, JSON.stringify(values, (_, value) => (typeof value === 'object' ? value : String(value))));
}

const values = [0, -1, 255, 256, -129, 65537, 2147483647, 2147483648, 4294967295, 1.5, 2.5, NaN, 1e100, '7', true];
for (const Type of [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array]) {
  const results = values.map((value) => {
    const swap = warm(new Function('a', 'i', 'v', 'a[i] = v; return a[i]'), new Type(2), 1, 1);
    return swap(new Type(2), 1, value);
  });
  const load = warm(new Function('a', 'i', 'return a[i]'), new Type(2), 1);
  show(Type.name, results, load(new Type(2), 2), load(new Type(2), -1));
}

for (const first of [1, 1.5, 'a']) {
  const results = [7, 0.25, NaN, 'b'].flatMap((value) =>
    [0, 1, 2, 3, 5].map((index) => {
      const store = new Function('a', 'i', 'v', 'a[i] = v; return a');
      const make = () => Object.assign([], { 0: first, 2: first });
      for (const seen of [0, 1, 3, 1, 3]) store(make(), seen, first);
      return store(make(), index, value).join('|');
    }),
  );
  show('elements', results);
}

{
  const lists = [[1, , 3], [1.5, , 3], new Uint8Array(1), { 1: 1 }, Object.setPrototypeOf([, ,], [0, 1]), 'ab'];
  const found = lists.slice(0, 3).map((first) => {
    const has = warm(new Function('i', 'a', 'return i in a'), 0, first);
    return [-1, 0, 1, 3].map((i) => lists.map((list) => attempt(has, i, list)).join());
  });
  const copy = (list) => [list.map((x) => x), list.filter(() => true)].join('|');
  warm(copy, [1, 2, 3]);
  show('in', found, copy([1, , 3]), copy([1, 0.5, 'a']), copy(Array.from({ length: 20 }, (_, i) => i)));
}

{
  class Base {
    method() {
      return 'base';
    }
  }
  class Derived extends Base {}
  const object = new Derived();
  const use = warm((o) => o.method() + o.absent + o.shared, object);
  Base.prototype.shared = 1;
  const before = warm(use, object)(object);
  Base.prototype.shared = 2;
  const changed = warm(use, object)(object);
  Derived.prototype.method = () => 'derived';
  Object.prototype.absent = 'present';
  show('prototypes', before, changed, use(object), attempt(use, null), attempt(use, 1));
  delete Object.prototype.absent;
}

{
  // The getter changes the shape that the next load has just been told of.
  const reshape = {
    get first() {
      if (this.reshapes) delete this.a;
      return 1;
    },
  };
  const make = (reshapes) => Object.assign(Object.create(reshape), { reshapes, a: 1, b: 2 });
  const read = warm((o) => o.first + o.b, make(false));
  const own = warm((o) => o.x, Object.defineProperty({}, 'x', { get: () => 1 }));
  show('getters', read(make(true)), [() => 2, undefined].map((get) => own(Object.defineProperty({}, 'x', { get }))));
}

{
  // The first store changes the shape of both.
  const aliased = (a, b) => {
    const x = b.x;
    a.y = 5;
    return x + b.y;
  };
  for (let i = 0; i < 5; i++) aliased({ x: 1 }, { x: 1 });
  const both = { x: 1 };
  show('aliases', aliased(both, both));
}

{
  function Point(x, result) {
    this.x = x;
    this.y = x;
    return result;
  }
  const make = (x, result) => new Point(x, result);
  for (let i = 0; i < 12; i++) make(1);
  const made = [make(1.5), make(1), make('a'), make(1, 'ignored'), make(1, [2])];
  const test = warm((value) => value instanceof Point, made[0]);
  const proxy = new Proxy({}, { getPrototypeOf: () => Point.prototype });
  const tested = [made[0], proxy, 1, 'a', null, Object.create(null)].map(test);
  Point.prototype = {
    set y(value) {
      this.z = value;
    },
  };
  show('constructors', made, tested, make(2), warm(test, made[0])(made[0]), test(make(2)));
  Point.prototype = 1;
  const broken = attempt(test, made[0]);
  Object.defineProperty(Point, Symbol.hasInstance, { value: (value) => value === 1 });
  show('instanceof', broken, test(1), test(made[0]));
}

{
  function list(a, b, c) {
    return [typeof this, a, b, c, arguments.length].join();
  }
  const call = warm((f, a, b) => [f(), f(b, a), f.call(a), f.call(a, b), f.call(a, b, a, b, a), f.apply(a, [b, , a])], list, 1, 2);
  show('calls', call(list, 'x', 'y'), call((...rest) => rest.join(), 1, 2), attempt(call, {}), attempt(call, class {}));
  const forward = warm(function (length) {
    'use strict';
    arguments.length = length;
    return list.apply(null, arguments);
  }, 1);
  show('arguments', forward(1, 2), forward(3), forward('2', 5), forward(-1));
}

{
  const push = new Function('a', 'v', 'return a.push(v) + ":" + a');
  const grown = [];
  for (let i = 0; i < 20; i++) push(grown, i);
  const results = [push(grown, 0.5), push(grown, 'a'), attempt(push, Object.freeze([1]), 1), push({ push: () => 0 }, 1)];
  const short = [];
  short.push(0);
  Object.defineProperty(Array.prototype, 1, { set() {}, configurable: true });
  const intercepted = push(short, 9);
  delete Array.prototype[1];
  show('push', results, intercepted);
}

{
  globalThis.counter = 0;
  const count = warm(new Function('step', '"use strict"; return counter += step'), 1);
  const results = [count(0.5), warm(count, 1)(1), count('!')];
  warm(count, '');
  delete globalThis.counter;
  show('globals', results, attempt(count, 1));
}

{
  const descend = (depth) => (depth ? descend(depth - 1) + 1 : 0);
  warm(descend, 3);
  function* numbers() {
    for (let i = 0; i < 4; i++) for (let j = 0; j < 2; j++) yield i * (yield j);
  }
  let caught = 0;
  for (let i = 0; i < 50; i++) {
    try {
      caught += (i % 7 ? { n: 1 } : null).n;
    } catch {
      caught += 100;
    }
  }
  show('control', attempt(descend, Infinity), descend(10), [...numbers()], caught);
}
