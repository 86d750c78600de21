// Builtins that have a quick path for usual arguments agree with their general one.
const dividends = [0, -0, 1, 7, -7, 1000, 0.1, 5.5, -123456.789, 2 ** 53, 2 ** 63, 1e22, 1.7e308, 5e-324, Infinity, NaN];
for (const divisor of [1, -3, 256, 0.1, 2.5, 1000003, 2 ** 53 - 1, 2 ** 64, 1e-280, 5e-324, 0, Infinity])
  console.log(...dividends.map((dividend) => dividend % divisor));

console.log([1e-6, 9.9e-7, -0.000001234, 0.1 + 0.2, 123456789012345.6, 999999999999999.9, 1e15, 2 ** 31, 1e21].join());

const collator = new Intl.Collator('en');
const units = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const sorted = [...units].sort(collator.compare);
const words = ['', 'a', 'A', 'ab', 'aB', 'Ab', 'abc', 'a b', 'a\0', 'á', 'a\u0301', 'b', 'l·', 'lz', '10', '9'];
const agrees = (a, b) => a.localeCompare(b) === collator.compare(a, b) && b.localeCompare(a) === collator.compare(b, a);
console.log(sorted.slice(1).every((unit, i) => agrees(sorted[i], unit)), words.every((a) => words.every((b) => agrees(a, b))));

function named(a, b, c) {}
const renamed = Object.defineProperty(function (a) {}, 'name', { value: 'other' });
const long = Object.defineProperty(() => {}, 'length', { value: Infinity });
for (const f of [named, renamed, long, class Own { static name = 1; }, named.bind(), Object.setPrototypeOf(() => {}, Array)]) {
  const bound = Function.prototype.bind.call(f, null, 1);
  console.log(JSON.stringify(bound.name), bound.length, Object.getPrototypeOf(bound) === Object.getPrototypeOf(f));
}

// A proxy may skip its invariants only for a target that has none.
const liar = (target) => new Proxy(target, { get: () => 'lie', has: () => false, set: () => true });
const pin = (target, key) => Object.defineProperty(target, key, { value: 1, writable: false, configurable: false });
const table = () => Object.assign(Object.create(null), { a: 1, 0: 1 });
const targets = [{ a: 1 }, [1], table(), pin({}, 'a'), pin({ a: 1, b: 2 }, 'a'), pin([], 0), pin(table(), 'a'),
  Object.freeze({ a: 1, 0: 1 }), Object.seal([1]), Object.preventExtensions({ a: 1 })];
for (const proxy of targets.map(liar)) {
  const outcomes = ['a', 0, 'length'].flatMap((key) => [() => proxy[key], () => key in proxy, () => (proxy[key] = 2)]);
  console.log(outcomes.map((f) => { try { return f(); } catch (error) { return error.name; } }).join());
}

// A frozen array is read as any other, and what is made of it may change.
const frozen = Object.freeze([1, , 2.5, 'a']);
const made = [frozen.slice(1), frozen.concat(frozen, 1), [0].concat(frozen), [...frozen.values()]];
console.log(made.map((list) => list.push(0)), made, frozen.indexOf('a'), frozen.includes(2.5), frozen);

// Spreading takes what an iterator has left, gaps and a replaced table aside, and ends it.
const numbered = new Map(Array.from({ length: 40 }, (_, i) => [i, i / 2]));
const [keys, halves] = [numbered.keys(), numbered.values()];
keys.next();
for (let i = 2; i < 38; i++) numbered.delete(i);
console.log([...keys], [0, ...halves], [...numbered], Array.from(new Set()));
numbered.set('late', 1);
console.log(keys.next(), [...halves]);

const heir = Object.setPrototypeOf(table(), { inherited: 1 });
const look = (object, key) => object[key];
console.log(['a', 'inherited', 'absent', 'toString'].flatMap((key) => [heir, table()].map((one) => typeof look(one, key))));
