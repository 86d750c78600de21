// The `process` object: its events, its environment, and the checks of its arguments.
function show(attempt) {
  try {
    console.log(attempt());
  } catch (error) {
    console.log(error.name, error.code);
  }
}

console.log('browser' in process, `${process}`, process.argv[1] === __filename, process.argv[0] === process.execPath, process.execPath[0]);

const first = (...values) => console.log('first', ...values);
process.on('newListener', function added(event, listener) {
  console.log('adding', event, listener === first);
  process.off('newListener', added);
});
process.once('event', first).on('event', first).prependListener('event', () => console.log('prepended'));
console.log(process.listenerCount('event'), process.listeners('event')[1] === first, process.rawListeners('event')[1] === first);
console.log(process.emit('event', 1), process.emit('event', 2), process.emit('other'));
process.removeAllListeners('event').once('event', first).off('event', first);
console.log(process.emit('event'), process.eventNames().includes('event'));
process.on('event', first).on('event', first).removeListener('event', first).emit('event', 'once of two');
show(() => process.on('event', 1));
show(() => process.emit('error', 1));
show(() => process.emit('error', new RangeError()));

Object.assign(process.env, { NUMBER: 1, NOTHING: undefined, CUT: 'a\0b', 'A=B': 'c' });
console.log([process.env.NUMBER, process.env.NOTHING, process.env.CUT, process.env['A=B']]);
console.log(delete process.env.NUMBER, 'NUMBER' in process.env, { ...process.env }.CUT);
console.log(Object.assign(Object.create(process.env), { OWN: 1 }).OWN, process.env.OWN, structuredClone(process.env).CUT);
show(() => (process.env.SYMBOL = Symbol()));
show(() => Object.defineProperty(process.env, 'FIXED', { value: 'a' }));
show(() => Object.freeze(process.env));

for (const code of [0, '2', 1.5, 'two', true, undefined]) show(() => ((process.exitCode = code), process.exitCode));
show(() => process.exit('two'));
show(() => process.hrtime(1));
show(() => process.hrtime([1]));
show(() => process.hrtime([0, 999_999_999])[1] >= 0);
show(() => process.hrtime([2 ** 30, 5])[1] >= 0);
show(() => process.nextTick(1));
show(() => Object.keys(process.cpuUsage(process.cpuUsage())));
show(() => process.memoryUsage.rss() > 0);
show(() => process.kill(process.pid, 0));
show(() => process.kill(process.pid, 'SIGNOTHING'));
show(() => process.kill(process.pid, 999));
show(() => process.kill('me'));
show(() => process.on('SIGKILL', first));
show(() => process.chdir(__filename));
show(() => (process.chdir('/'), process.cwd()));

show(() => process.stdout.write(1));
show(() => process.stdout.write(null));
show(() => process.stdout.write(new Uint16Array([0x2020, 0x6968, 0x0a21]).subarray(1)));
show(() => process.stdout.write('68690a', 'hex'));
show(() => process.stdout.write('a', 'no encoding'));
const fs = require('fs');
show(() => fs.writeSync(1, 'é\n'));
show(() => fs.writeSync(1, Buffer.from('.ab\n.'), 1, 3));
show(() => fs.writeSync(1, Buffer.from('.cd\n'), { offset: 1 }));
show(() => fs.writeSync(1, Buffer.from('a'), 0, 2));
show(() => fs.writeSync(1, 1));
show(() => fs.writeSync(999, 'a'));
show(() => fs.realpathSync(`${__dirname}/.`) === __dirname);
const os = require('os');
process.env.TMPDIR = '/scratch/';
console.log([os.EOL, os.platform(), os.type(), os.endianness(), os.tmpdir()]);
process.stdout.write('called back\n', (error) => console.log('with', error ?? 'no error'));

process.removeAllListeners('warning').on('warning', ({ name, code, message, detail }) => console.log(name, code, message, detail));
process.emitWarning('plain');
process.emitWarning('typed', 'MyWarning', 'MY_CODE');
process.emitWarning('detailed', { detail: 'more' });
show(() => process.emitWarning(1));
console.countReset('unknown');
console.timeEnd('unknown');

const entries = new Map([['a', { b: 1 }]]).entries();
console.table(entries);
console.table(new Set([1, 'a']).values());
console.table([{ a: 1, b: 2 }, 5], ['b', 'z']);
console.log(entries.next().done);
show(() => console.table([], 'a'));

const lines = [];
const { write } = process.stdout;
process.stdout.write = (text) => lines.push(text);
console.group('captured');
console.log({ a: 1 });
console.groupEnd();
process.stdout.write = write;
const { log } = console;
console.log = (...values) => lines.push(values);
console.count();
console.groupCollapsed('heading');
console.groupEnd();
console.log = log;
console.log(lines);
