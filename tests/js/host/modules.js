// path, util, assert, fs and text coding.
const path = require('node:path');
const util = require('util');
const assert = require('assert');
const fs = require('fs');

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

for (const p of ['', '.', '/', 'a', '/a', 'a/', '../a/./b//../c.d.e', '/../x/', '.rc', 'a/..', '/a/b.']) {
  console.log(JSON.stringify([path.normalize(p), path.dirname(p), path.basename(p), path.extname(p), path.parse(p)]));
}
console.log(path.join('a', '', '../..', 'b'), path.resolve('x', '/a/b', '../c'), path.relative('/a/b/c', '/a/d'));
console.log(path.basename('a/b.js', '.js'), path.format({ dir: 'a', name: 'b', ext: '.c' }), path === require('path'));
attempt(() => path.join(1));

console.log(util.format('%s=%d', 'a', 1), util.inspect('a'), util.inspect({ b: 1, a: [2] }, { sorted: true, compact: false }));
console.log(JSON.stringify(util.inspect([1, 'a', null], { colors: true })), util.inspect([1, 2, 3], { maxArrayLength: 1 }));
console.log(util.types.isDate(new Date()), util.types.isPromise({ then() {} }), util.isDeepStrictEqual([0], [-0]));
util.promisify((value, done) => done(null, value + 1))(1).then(console.log);

attempt(() => assert(0, 'mine'));
attempt(() => assert.equal(1, 2));
attempt(() => assert.strictEqual(1, '1'));
attempt(() => assert.notStrictEqual(1, 1));
attempt(() => assert.deepStrictEqual({ a: 1, b: 2 }, { a: 1, b: 3 }));
attempt(() => assert.deepEqual({ a: [1], m: new Map([[{}, 1]]) }, { a: ['1'], m: new Map([[{}, 1]]) }));
attempt(() => util.isDeepStrictEqual(new Set([[1], [2]]), new Set([[2], [3]])));
attempt(() => assert.throws(() => {}, TypeError));
attempt(() => assert.throws(() => null.x, { name: 'TypeError', message: /null/ }));
attempt(() => assert.throws(() => null.x, RangeError, 'wrong class'));
attempt(() => assert.match('abc', /d/));

attempt(() => fs.readFileSync('/no/such/file'));
console.log(fs.readFileSync(process.argv[1], 'utf8').slice(0, 7), fs.readFileSync(process.argv[1]).toString().slice(0, 7));

const bytes = new TextEncoder().encode('\ufeffé😀\ud800');
const decoder = new TextDecoder();
console.log(bytes.join(), escape(decoder.decode(bytes)), new TextEncoder().encodeInto('a😀', new Uint8Array(4)));
console.log([...bytes].map((byte) => escape(decoder.decode(Uint8Array.of(byte), { stream: true }))).join());
console.log(new TextDecoder('utf-16le').decode(Uint8Array.of(65, 0)), escape(new TextDecoder().decode(Uint8Array.of(255, 65))));
attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255)));
