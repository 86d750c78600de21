// node:util, crypto, vm, os, path.win32, module, tty, diagnostics_channel and PerformanceObserver.
// modes: default no-opt baseline
const util = require('node:util');
const crypto = require('node:crypto');
const vm = require('node:vm');
const os = require('node:os');
const { win32 } = require('node:path');

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code);
  }
}

const options = { all: { type: 'boolean', short: 'a' }, out: { type: 'string', short: 'o', default: '-' }, tag: { type: 'string', multiple: true } };
for (const line of ['-aofile x', '--tag=a --tag b -- -a', '--no-all', '--out', '--out -a', '--all=1', '--what']) {
  attempt(() => JSON.stringify(util.parseArgs({ args: line.split(' '), options, allowPositionals: true, allowNegative: true, tokens: true })));
}
console.log(util.parseArgs({ args: ['-xy', '--k=v', 'p'], strict: false }));
const styled = util.styleText(['bold', 'bgRedBright'], 'x', { validateStream: false });
console.log(JSON.stringify([styled, util.stripVTControlCharacters(`${styled}\x1b]8;;a:b\x07y`), util.formatWithOptions({ colors: true }, '%d %O', 1, 2, 3)]));
console.log(util.getSystemErrorName(-2), util.toUSVString('\ud800'), util.debuglog('none').enabled, util.inspect.colors.grey);
util.callbackify(async () => Promise.reject(null))((error) => console.log(error.code));

for (const name of ['md5', 'SHA1', 'sha256', 'sha-384', 'sha512', 'ripemd160']) {
  const hash = crypto.createHash(name).update('sea');
  console.log(hash.copy().digest('base64url'), hash.update('66616e', 'hex').digest().length, crypto.createHmac(name, 'k'.repeat(130)).update('é').digest('hex'));
}
const filled = crypto.randomFillSync(new Uint32Array(12), 2, 8);
console.log(filled.subarray(2, 10).some(Boolean), filled[1], filled[10], crypto.randomBytes(5).length, crypto.randomInt(3, 4));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()), crypto.webcrypto === globalThis.crypto);
attempt(() => globalThis.crypto.getRandomValues(new Float64Array(1)));
attempt(() => globalThis.crypto.getRandomValues(new Uint8Array(65537)));
attempt(() => crypto.randomInt(1, 1));

console.log(vm.runInThisContext('var six = 6; let kept = 7; six * kept'), globalThis.six, new vm.Script('kept + 1').runInThisContext());
console.log(vm.compileFunction('return a + b', ['a', 'b'])(1, 2), /named\.js:3:\d+/.test(vm.runInThisContext('new Error().stack', { filename: 'named.js', lineOffset: 2 })));
attempt(() => new vm.Script('('));

console.log(os.totalmem() >= os.freemem(), os.cpus().length >= 1, os.availableParallelism() >= 1, os.loadavg().length, os.constants.signals.SIGINT, os.constants.errno.ENOENT);
for (const path of ['', 'C:', 'C:\\', 'c:a\\..\\..\\b.c', 'C:/a//b\\', '\\\\host\\share', '//host/share/a/../b', '\\a', 'a/b\\.rc']) {
  console.log(JSON.stringify([win32.normalize(path), win32.isAbsolute(path), win32.dirname(path), win32.basename(path), win32.parse(path), win32.resolve('C:\\x', path), win32.join(path, 'y')]));
}
console.log(win32.relative('C:\\A\\b', 'c:\\a\\c'), win32.relative('C:\\a', 'D:\\b'), win32.toNamespacedPath('C:\\a'), win32.format({ dir: 'C:\\a', name: 'b', ext: 'c' }));

const Module = require('node:module');
const made = new Module('made');
made._compile('module.exports = typeof require', '/made.js');
console.log(made.exports, module instanceof Module, Module.isBuiltin('node:test'), Module.isBuiltin('test'), process.getBuiltinModule('os') === os);
console.log(require('node:tty').isatty(0), require('node:tty').WriteStream.prototype.getColorDepth({ TERM: 'xterm-256color' }), require('buffer').isUtf8(Buffer.of(0xff)));

const traced = require('node:diagnostics_channel').tracingChannel('work');
traced.subscribe({ start: (context) => console.log('start', context), end: (context) => console.log('end', context) });
traced.traceSync(() => 1, {});
const observer = new PerformanceObserver((list) => console.log(list.getEntries().map((entry) => `${entry.entryType} ${entry.name}`).sort()));
observer.observe({ entryTypes: ['mark', 'function'] });
performance.mark('here');
performance.timerify(function timed() {})();
