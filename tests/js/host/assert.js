// modes: default no-opt baseline graph
// Which assertions pass, and how the others fail.
const assert = require('assert');

const throwing = (value) => () => {
  throw value;
};
const fails = throwing(new TypeError('a'));
const passes = () => {};
const report = (error) => [error.name, error.code, error.operator, error.generatedMessage, JSON.stringify(error.message)].join(' ');

const checks = [
  () => assert(),
  () => assert.strict(),
  () => assert.ok(0, 'mine'),
  () => assert.ok(0, new RangeError('mine')),
  () => assert.equal(undefined),
  () => assert.notDeepStrictEqual(1),
  () => assert.equal(NaN, NaN),
  () => assert.notEqual(NaN, NaN),
  () => assert.equal(1, 2, null),
  () => assert.strict.equal(1, '1'),
  () => assert.strictEqual(0, -0),
  () => assert.strictEqual(1, 2, 'mine'),
  () => assert.strictEqual({}, {}),
  () => assert.strictEqual({ a: 1 }, { a: 2 }),
  () => assert.strictEqual('abcdefghi', 'abcdefgxi'),
  () => assert.notStrictEqual(passes, passes),
  () => assert.deepEqual({ a: 1 }, { a: 2 }),
  () => assert.notDeepEqual({ a: 1 }, { a: '1' }),
  () => assert.notDeepStrictEqual([1], [1]),
  () => assert.deepStrictEqual([1, 2, 3], [1, 5, 3, 4]),
  () => assert.deepStrictEqual([...'abcdefghijklmno'], [...'abcdefg!ijklmno']),
  () => assert.match('a', /a/),
  () => assert.match(1, /1/),
  () => assert.match('a', 'a'),
  () => assert.match('a', { test: () => true }),
  () => assert.doesNotMatch(404, /x/),
  () => assert.doesNotMatch('a', /a/),
  () => assert.throws(1),
  () => assert.throws(passes, TypeError, 'mine'),
  () => assert.throws(fails, null),
  () => assert.throws(fails, 'b'),
  () => assert.throws(fails, 'a'),
  () => assert.throws(throwing('a'), 'a'),
  () => assert.throws(fails, 'b', 'c'),
  () => assert.throws(fails, 42),
  () => assert.throws(fails, false),
  () => assert.throws(fails, {}),
  () => assert.throws(fails, []),
  () => assert.throws(fails, Error),
  () => assert.throws(fails, RangeError),
  () => assert.throws(throwing(1), RangeError),
  () => assert.throws(fails, /b/),
  () => assert.throws(fails, () => 1),
  () => assert.throws(fails, function validate() {}),
  () => assert.throws(fails, { name: 'TypeError', message: /a/ }),
  () => assert.throws(fails, { message: 'b', extra: 1 }),
  () => assert.throws(fails, { absent: undefined }),
  () => assert.throws(fails, new RangeError('a')),
  () => assert.throws(throwing('a'), { length: 1 }),
  () => assert.throws(throwing(passes), { name: 'passes' }),
  () => assert.doesNotThrow(passes, TypeError),
  () => assert.doesNotThrow(fails, RangeError),
  () => assert.doesNotThrow(fails, /a/, 'mine'),
  () => assert.doesNotThrow(fails, { message: 'a' }),
  () => assert.fail(),
  () => assert.fail(1, 2),
  () => assert.ifError(null),
  () => assert.ifError(0),
  () => assert.ifError(new Error('')),
  () => new assert.AssertionError(),
  () => assert.rejects(async () => fails(), TypeError),
  () => assert.rejects(async () => fails(), {}),
  () => assert.rejects(async () => fails(), 'a'),
  () => assert.rejects(async () => {}),
  () => assert.rejects(fails),
  () => assert.rejects(passes),
  () => assert.rejects({ then: (fulfil, reject) => reject(1) }),
  () => assert.doesNotReject(() => 1),
  () => assert.doesNotReject(async () => fails()),
];

(async () => {
  for (const check of checks) {
    const outcome = await (async () => check())().then(() => 'passes', report);
    console.log(`${String(check).slice('() => '.length)}\n    ${outcome}`);
  }
})();
