// Odd arguments to path, url, util, text coding and performance.
const path = require('path');
const util = require('util');
const { fileURLToPath, pathToFileURL } = require('url');

function named(first, done) {
  done(null, first);
}
named.extra = 1;
class Base {}
const times = ({ startTime, duration, detail }) => [startTime, duration, detail];
process.noDeprecation = true;

for (const check of [
  () => [path.dirname('//a'), path.basename('a/b', 'a/b'), path.format({ root: null, name: 'a', ext: null }), path.parse('//a').dir],
  () => path.basename('a', 1),
  () => path.format('a'),
  () => ['/a b/%41?#\\\n~é', '/a/', '/a/../b'].map((file) => pathToFileURL(file).href),
  () => ['file:/a', 'FILE://localhost/a%20b?c', 'file:///a/%2e%2e/b\\c', pathToFileURL('/a%')].map((url) => fileURLToPath(url)),
  () => JSON.stringify(pathToFileURL('/a')),
  () => fileURLToPath('file:///a%2fb'),
  () => fileURLToPath('file://host/a'),
  () => fileURLToPath('/a'),
  () => fileURLToPath(1),
  () => [util.promisify(named).name, util.promisify(named).extra, ((once) => util.promisify(once) === once)(util.promisify(named))],
  () => util.promisify(Object.assign(() => {}, { [util.promisify.custom]: 1 })),
  () => new (class Derived extends util.deprecate(Base, 'old') {})(),
  () => util.inherits(named, () => {}),
  () => [util.types.isAsyncFunction(Object.setPrototypeOf(async () => {}, null)), util.types.isGeneratorFunction(Object.assign(() => {}, { [Symbol.toStringTag]: 'Generator' }))],
  () => [util.types.isUint8Array(Object.defineProperty(new Int8Array(), Symbol.toStringTag, { value: 'Uint8Array' })), util.types.isNumberObject(Object(1))],
  () => new TextEncoder().encodeInto('a', new Uint16Array(1)),
  () => new TextDecoder().decode('a'),
  () => Object.keys(new TextDecoder()),
  () => atob(),
  () => btoa('\u0100'),
  () => times(performance.mark('late', { startTime: 9, detail: { a: 1 } })),
  () => times(performance.mark('early', { startTime: 2 })),
  () => [{ start: 'early', duration: 3 }, { end: 'late', duration: 3 }, { start: 1, end: 4, detail: 'd' }].map((options) => times(performance.measure('m', options))),
  () => times(performance.measure('late', 'early', 'late')),
  () => [performance.getEntriesByType('mark').map(({ name }) => name), performance.getEntriesByName('late', 'measure').length],
  () => performance.measure('m', { start: 1, end: 2, duration: 1 }),
  () => performance.mark('m', { startTime: -1 }),
  () => (performance.clearMarks('early'), performance.measure('m', 'early')),
]) {
  try {
    console.log(check());
  } catch (error) {
    console.log(error.name, error.code);
  }
}
util.promisify(setImmediate)('immediate').then(console.log);
