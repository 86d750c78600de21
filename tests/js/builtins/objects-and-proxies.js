// Object's functions as a proxy sees them, bound functions, and errors.
const steps = [];
const tracing = new Proxy({}, { get: (_, trap) => (...values) => (steps.push(trap), Reflect[trap](...values)) });
const traced = new Proxy({ a: 1, [Symbol('s')]: 2 }, tracing);
for (const use of [Object.keys, Object.entries, (o) => Object.assign({}, o), (o) => (o.b = 1), Object.freeze]) {
  use(traced);
  console.log(steps.splice(0).join());
}

const frozen = Object.freeze({ a: 1 });
const { proxy, revoke } = Proxy.revocable(() => 1, {});
console.log(proxy(), typeof proxy);
revoke();
const misuses = [
  () => new Proxy(frozen, { get: () => 2 }).a,
  () => Object.keys(new Proxy(frozen, { ownKeys: () => [] })),
  () => proxy(),
  () => Object.defineProperty({}, 'a', { get: 1 }),
  () => Object.create(1),
];
for (const misuse of misuses) {
  try {
    misuse();
  } catch (error) {
    console.log(String(error));
  }
}

function Point(x, y, ...rest) {
  this.all = [x, y, ...rest].join();
}
const Bound = Point.bind(null, 1).bind(null, 2, 3, 4, 5, 6, 7);
console.log(Bound.name, Point.bind(null, 1).length, new Bound(8, 9, 10).all, new Bound() instanceof Bound, String(Bound));

const describe = (value) => Object.prototype.toString.call(value);
console.log([null, [], new Proxy([], {}), Point, new Error(), 1, 'a', 1n, new Map(), /a/].map(describe).join());
console.log(JSON.stringify(Object.getOwnPropertyDescriptors(Object.fromEntries([[1, 2]]))), Symbol.keyFor(Symbol.for('k')));

const error = new AggregateError(new Set([1, 2]), 'many', { cause: 0 });
console.log(String(error), error.errors.join(), error.cause, error.stack.split('\n')[0]);
function outer() {
  const target = {};
  (function inner() {
    Error.captureStackTrace(target, inner);
  })();
  return target.stack.split('\n')[1].trim().split(' ')[1];
}
console.log(outer());
