// The smaller additions of ES2024 to ES2026.
const odd = new Set([1, 3, 5]);
const small = { size: 2, has: (x) => x === 3 || x === 0, keys: () => [3, -0].values() };
const withSource = (key, value, context) => (typeof value === 'object' && value ? value : context.source);
const cases = [
  () => ['union', 'intersection', 'difference', 'symmetricDifference'].map((name) => [...odd[name](small)].join()),
  () => ['isSubsetOf', 'isSupersetOf', 'isDisjointFrom'].map((name) => [small, odd, new Map()].map((other) => +odd[name](other)).join('')),
  () => odd.union([1]),
  () => Object.groupBy('abc', (letter, i) => (i ? '__proto__' : 1)),
  () => Map.groupBy([0, -0, NaN, NaN], (x) => x),
  () => {
    const map = new Map([['a', undefined]]);
    return [map.getOrInsert('a', 1), map.getOrInsert('b', 2), map.getOrInsertComputed(-0, (key) => (map.set(key, 0), 1 / key)), map];
  },
  () => {
    const map = new WeakMap();
    return [map.getOrInsertComputed(odd, (key) => key.size), map.getOrInsert(odd, 9)];
  },
  () => new WeakMap().getOrInsert(1, 1),
  () => ['a', '😀', '\ud83d', '\ude00\ud83d😀'].map((text) => `${text.isWellFormed()} ${escape(text.toWellFormed())}`).join(),
  () => [new RangeError(), Object.create(Error.prototype), new Proxy(new Error(), {})].map(Error.isError),
  () => [[], [-0], [1, -1], [0.1, 0.2, 0.3], [1e308, 1e308, -1e308], [Infinity, -Infinity]].map((items) => Math.sumPrecise(items)),
  () => [[2 ** 53, 1], [2 ** 53, 1, 5e-324], [2 ** 53 + 2, 1], [-5e-324, -5e-324]].map((items) => Math.sumPrecise(items)),
  () => Math.sumPrecise(['1']),
  () => JSON.stringify(JSON.parse(' {"a": 0, "1": [1.0, "\\u0041", null], "a": 12345678901234567890 } ', withSource)),
  () =>
    JSON.parse('[1, 2]', function (key, value, context) {
      if (key === '0') this[1] = 3;
      return withSource(key, value, context) ?? 'changed';
    }),
  () => [JSON.stringify({ big: JSON.rawJSON('1e1000') }), JSON.isRawJSON(JSON.rawJSON(1)), JSON.isRawJSON({ rawJSON: '1' })],
  () => [(...all) => all[2], function () { return arguments[2]; }, function () { return eval('arguments[2]'); }, ((a, key, value, context) => context).bind(0, 0)].map((reviver) => JSON.parse('1.0', reviver).source),
  () => JSON.rawJSON('[]'),
];
for (const compute of cases) {
  try {
    console.log(compute());
  } catch (error) {
    console.log(String(error));
  }
}

async function* letters() {
  yield* 'ab';
}
async function promises() {
  const { promise, resolve } = Promise.withResolvers();
  resolve(1);
  console.log(await Promise.try((a, b) => a + b, 1, 2), await Promise.try(JSON.parse, '?').catch((error) => error.name));
  console.log(await Array.fromAsync(letters(), async (x, i) => x + i), await Array.fromAsync([promise, 2]));
  console.log(await Array.fromAsync({ length: 2, 0: promise }), await Array.fromAsync(null).catch((error) => error.name));
}
promises();
