// Copying, listing and serializing objects by their shapes, and walking built-in iterators without result objects.
// Each case runs several times, so that it meets the caches both empty and full.
function show(action) {
  const outcomes = new Set();
  for (let round = 0; round < 4; round++) {
    try {
      outcomes.add(JSON.stringify(action()));
    } catch (error) {
      outcomes.add(`${error.name}: ${error.message}`);
    }
  }
  console.log(...outcomes);
}

const wide = () => Object.assign({ a: 1.5 }, { b: 'x', c: [], d: null, e: 2, f: 3, g: 4.5 });
const symbol = Symbol('s');

show(() => {
  const original = wide();
  const copy = { ...original, b: 2 };
  copy.a = 'changed';
  copy.g = 0;
  return [original, copy];
});
show(() => {
  const copy = { ...Object.freeze({ a: 1 }), ...Object.defineProperty({}, 'hidden', { value: 1 }) };
  copy.a = copy.b = 2;
  return copy;
});
show(() => [Reflect.ownKeys({ ...{ [symbol]: 1, z: 1, 0: 1 } }).map(String), { ...'ab', ...null }, { ...undefined }]);
show(() => Object.getPrototypeOf({ ...new (class Point { x = 1; })() }) === Object.prototype);
show(() => {
  const order = [];
  Object.assign(new Proxy({}, { set: (target, key) => order.push(String(key)) }), { [symbol]: 1, a: 2 });
  return order;
});
show(() => {
  const source = { a: 1, b: 2, c: 3, d: 4 };
  const target = Object.create({
    set a(value) {
      delete source.b;
      source.c = 3.5;
      source.late = 5;
      Object.defineProperty(source, 'd', { enumerable: false });
    },
  });
  return Object.assign(target, source);
});
show(() => Object.assign(Object.freeze({ a: 1 }), { a: 2 }));
show(() => Object.entries(Object.fromEntries([['__proto__', 1], [1, 2], ['a', 3], ['a', 4]])));
show(() => {
  const { a, ...rest } = wide();
  return [a, Object.values(rest)];
});

show(() => JSON.parse('[{"p":1,"q":2},{"p":1.5,"q":"x"},{"p":null,"q":{}},{"q":1,"p":2},{"p":1,"p":2},{"\\u0070":7,"0":1}]'));
show(() => {
  const object = { a: { toJSON: () => ((object.b = 'new'), delete object.c, (object.d = 1)) }, b: 1, c: 2 };
  return object;
});
show(() => [Object.getOwnPropertyDescriptor({ a: 0.5 }, 'a'), Object.getOwnPropertyDescriptor([], 'length')]);

show(() => [0, , ...[1, , 2.5], ...new Set('aab'), , ...new Map([[1, 2]]), ...'😀é', ,].map(String));
show(() => [1, ...5]);
show(() => {
  const iterator = new Set([1, 2, 3]).values();
  const [first] = iterator;
  return [first, [...iterator], iterator.next()];
});
show(() => {
  const iterator = [1, 2].values();
  iterator.next = () => ({ done: true });
  return [...iterator];
});
show(() => {
  const iterator = new Set([1]).values();
  iterator.next = new Map().keys().next;
  try {
    return [...iterator];
  } catch (error) {
    return error.name;
  }
});
show(() =>
  (function () {
    'use strict';
    delete arguments[1];
    return [Object.keys([].slice.call(arguments)), [].slice.call(arguments, 2), Array.of.apply(null, arguments)];
  })(1, 2, 3),
);
show(() => [[3, undefined, , 1].sort(), [2.5, , 1.5].toSorted(), [10, 9, -1].sort().join('→')]);
