// fs: the synchronous functions, callbacks, promises and streams, in a temporary folder.
// modes: default no-opt baseline
const fs = require('node:fs');
const fsp = require('node:fs/promises');
const { join } = require('node:path');
const { promisify } = require('node:util');

const root = fs.mkdtempSync(join(require('node:os').tmpdir(), 'seafan-'));
process.chdir(root);
process.on('exit', () => fs.rmSync(root, { recursive: true }));
process.umask(0o022);

function attempt(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.syscall ? error.message : '');
  }
}

fs.writeFileSync('a.txt', 'héllo');
fs.appendFileSync('a.txt', new Uint16Array([0x2120]));
fs.appendFileSync('a.txt', '0a', 'hex');
console.log(fs.readFileSync('a.txt'), fs.readFileSync('a.txt', 'latin1'), fs.readFileSync(require('url').pathToFileURL('a.txt'), 'utf8'));
const stats = fs.statSync('a.txt');
console.log(stats.size, stats.mode.toString(8), stats.isFile(), stats.isDirectory(), stats instanceof fs.Stats, stats.mtime instanceof Date);
fs.utimesSync('a.txt', 1.5, new Date(2500));
console.log(fs.statSync('a.txt').atimeMs, fs.statSync('a.txt', { bigint: true }).mtimeNs, fs.statSync('no', { throwIfNoEntry: false }));

const fd = fs.openSync('b.bin', 'wx+', '600');
console.log(fs.writeSync(fd, 'abcdef'), fs.writeSync(fd, Buffer.from('XYZ'), 1, 2, 0), fs.writevSync(fd, [Buffer.from('g'), Buffer.from('h')]));
const room = Buffer.alloc(6, '.');
console.log(fs.readSync(fd, room, 1, 3, 1), `${room}`, fs.readSync(fd, room), fs.readSync(fd, room, { position: 6n }), `${room}`);
fs.ftruncateSync(fd, 3);
console.log(fs.fstatSync(fd).size, fs.fstatSync(fd).mode.toString(8));
fs.closeSync(fd);

console.log(fs.mkdirSync('d/e/f', { recursive: true }).endsWith('d'), fs.mkdirSync('d/e', { recursive: true }));
fs.copyFileSync('a.txt', 'd/e/copy');
fs.copyFileSync('a.txt', 'a.txt');
fs.renameSync('b.bin', 'd/b');
fs.symlinkSync('e/copy', 'd/link');
fs.writeFileSync(Buffer.from([0x64, 0x2f, 0xff]), '');
console.log(fs.readdirSync('d'), fs.readdirSync('d', 'hex'), fs.readdirSync('d', { recursive: true }).sort());
console.log(fs.readdirSync('d', { withFileTypes: true }).map((entry) => [entry.name, entry.parentPath, entry.isDirectory(), entry.isSymbolicLink()].join()));
fs.unlinkSync(Buffer.from([0x64, 0x2f, 0xff]));
console.log(fs.readlinkSync('d/link'), fs.lstatSync('d/link').isSymbolicLink(), fs.statSync('d/link').size, fs.realpathSync('d/link').endsWith('/d/e/copy'));
fs.cpSync('d', 'g', { recursive: true, verbatimSymlinks: true, filter: (source) => !source.endsWith('/f') });
console.log(fs.readdirSync('g', { recursive: true }).sort(), fs.readlinkSync('g/link'));
// A link to a folder is removed, and what it leads to stays.
fs.symlinkSync('../d', 'g/outside');
fs.rmSync('g', { recursive: true });
console.log(fs.existsSync('g'), fs.existsSync('d/e/copy'), fs.existsSync('\0'), fs.rmSync('g', { force: true }));

for (const action of [
  () => fs.readFileSync('no'),
  () => fs.readFileSync('d'),
  () => fs.writeFileSync('a.txt', '', { flag: 'wx' }),
  () => fs.writeFileSync('a.txt', 1),
  () => fs.writeFileSync('a.txt', '', 'nonsense'),
  () => fs.openSync('a.txt', 'q'),
  () => fs.readdirSync('a.txt'),
  () => fs.mkdirSync('d'),
  () => fs.mkdirSync('a.txt/b', { recursive: true }),
  () => fs.rmdirSync('d'),
  () => fs.rmSync('no'),
  () => fs.renameSync('no', 'other'),
  () => fs.copyFileSync('a.txt', 'd/b', fs.constants.COPYFILE_EXCL),
  () => fs.accessSync('no', fs.constants.R_OK),
  () => fs.closeSync(1000),
  () => fs.statSync({}),
  () => fs.readFile('a.txt'),
  () => fs.readFile(null, () => {}),
  () => fs.readFileSync('a.txt').length,
]) {
  attempt(action);
}

async function later() {
  console.log(await promisify(fs.readFile)('a.txt', 'utf8'), await promisify(fs.exists)('d'));
  await new Promise((resolve) => fs.stat('no', (error) => resolve(console.log(error.code, error.errno, error.path))));
  await fsp.writeFile('c', ['one\n', Buffer.from('two\r\n'), 'three']);
  const handle = await fsp.open('c', 'r+');
  console.log((await handle.read(Buffer.alloc(3), 0, 3, 4)).buffer, (await handle.write('O', 0)).bytesWritten, (await handle.stat()).size);
  console.log(await promisify(fs.read)(handle.fd, Buffer.alloc(2), 0, 2, 0));
  for await (const line of handle.readLines()) console.log(line);
  await handle.close();
  console.log(handle.fd, await handle.stat().catch((error) => error.code));
  console.log(await fsp.readFile('c', { signal: AbortSignal.abort() }).catch((error) => error.name), await fsp.readdir(1).catch((error) => error.code));
  await fsp.cp('d', 'h', { recursive: true, filter: async (source) => !source.endsWith('/e') });
  const names = [];
  for await (const entry of await fsp.opendir('h')) names.push(entry.name);
  console.log(names.sort(), fs.promises === fsp);

  await require('stream/promises').pipeline(fs.createReadStream('c', { start: 1, end: 9, highWaterMark: 2 }), fs.createWriteStream('i'));
  console.log(JSON.stringify(await fsp.readFile('i', 'utf8')));
  console.log(await fs.createReadStream('no').toArray().catch((error) => error.code));
}
later();
