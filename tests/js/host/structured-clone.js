// What structuredClone keeps, drops and refuses.
class Special extends Error {
  name = 'Special';
}
class Bytes extends ArrayBuffer {}
const own = (value) => Reflect.ownKeys(value).sort();

for (const check of [
  () => structuredClone(new RangeError('outer', { cause: new TypeError('inner', { cause: { status: 503 } }) })).cause.cause,
  () => own(structuredClone(new Error('a', { cause: undefined }))),
  () => own(structuredClone(new Error())),
  () => own(structuredClone(Object.assign(new AggregateError([1], 'a'), { code: 1 }))),
  () => String(structuredClone(new Special('a'))),
  () => structuredClone(Object.assign(new Error('a'), { stack: 1 })).stack,
  () => structuredClone(new Error('a', { cause: Symbol() })),
  () => structuredClone(Object.assign(/a/y, { lastIndex: 1, extra: 1 })).lastIndex,
  () => structuredClone(Object.assign(new Map([[1, 2]]), { forEach: null, entries: null })),
  () => structuredClone(Object.assign(new Date(0), { valueOf: () => 1 })),
  () => structuredClone(Object.assign([1, , 3], { extra: 1, [Symbol()]: 2 })),
  () => structuredClone({ get first() { return delete this.second; }, second: 2 }),
  () => structuredClone([Buffer.alloc(1), new Bytes(1), new DataView(new ArrayBuffer(2), 1), Object(1n)]),
  () => structuredClone(new (class Point { x = 1; get y() { return 2; } })()),
  () => structuredClone(),
  () => structuredClone(1, { transfer: [] }),
  ...[new WeakMap(), new WeakRef({}), Promise.resolve(), new Proxy({}, {}), Object(Symbol()), [].values(), (function () { return arguments; })()].map(
    (value) => () => structuredClone(value),
  ),
]) {
  try {
    console.log(check());
  } catch (error) {
    console.log(error.name, error.code, error instanceof Error);
  }
}
