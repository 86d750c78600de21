// Keyed loads, `in` and hasOwnProperty at sites that have seen too much to be specialized.
const load = (object, key) => object[key];
const has = (object, key) => key in object;
const owns = (object, key) => Object.prototype.hasOwnProperty.call(object, key);
const hasOwn = (object, key) => Object.hasOwn(object, key);
const attempt = (f, ...args) => {
  try {
    return String(f(...args));
  } catch (error) {
    return error.name;
  }
};

const symbol = Symbol('s');
const parent = { inherited: 1, 3: 'three' };
const table = { a: 1, gone: 2, b: 3, 1: 'one' };
delete table.gone;
const plain = [
  { a: 0.5, [symbol]: 2 },
  Object.assign(Object.create(parent), { b: 2 }),
  table,
  Object.create(table),
  Object.assign(Object.create(null), { a: 4, toString: 5 }),
  [10, , 30],
  [0.5, 1.5],
  function a() {},
  new Uint8Array([7, 8]),
];
const keys = ['a', 'b', ['inher', 'ited'].join(''), 'gone', 'length', 'name', '', symbol, 0, 1, '1', 3, 9, null, true];
const survey = (f) => plain.map((object) => keys.map((key) => attempt(f, object, key)).join()).join('\n');
for (const f of [load, has, owns, hasOwn]) console.log(survey(f) === survey(f), survey(f));

parent.gone = 'back';
Object.prototype.b = 'everywhere';
delete plain[0].a;
for (const f of [load, has, owns]) console.log(survey(f));
delete Object.prototype.b;

const log = [];
const spy = new Proxy({}, new Proxy({}, { get: (_, trap) => void log.push(trap) }));
const getter = Object.defineProperty({}, 'a', { get: () => log.push('getter') });
const loud = { toString: () => (log.push('key'), 'a') };
for (const f of [load, has, owns, hasOwn]) {
  for (const object of [spy, Object.create(spy), getter, 'text', 7, null, new String('ab'), plain[8]])
    console.log(['a', 1, -1, 1.5, 'length', loud].map((key) => attempt(f, object, key)).join());
}
console.log(log.join());

const isArray = (value) => Array.isArray(value);
const { proxy, revoke } = Proxy.revocable(function () {}, {});
revoke();
console.log([[], {}, 1, 'a', null, [1], plain[8], new Proxy([], {}), proxy].map((v) => attempt(isArray, v)).join());
