// Buffer, above all where it means something else than Uint8Array does.
// modes: default no-opt baseline graph
const text = Buffer.from('one two é one');
const bytes = (...values) => Buffer.from(values);
const changed = (buffer, change) => [change(buffer), buffer];

for (const check of [
  () => [text.indexOf('one'), text.indexOf('one', 1), text.indexOf('one', -3), text.indexOf('one', -99), text.indexOf('four')],
  () => [text.lastIndexOf('one'), text.lastIndexOf('one', 10), text.lastIndexOf('one', -99), text.lastIndexOf('one', null)],
  () => [text.indexOf('é'), text.indexOf('é', 'latin1'), text.indexOf('7477', 0, 'hex'), text.includes('two', 5)],
  () => [text.indexOf(32 + 256), text.lastIndexOf(32.9), text.indexOf(text.subarray(4, 7)), text.indexOf(Uint8Array.of(116))],
  () => [text.indexOf(''), text.indexOf('', 99), text.lastIndexOf(''), text.lastIndexOf('', 2), text.indexOf('o', NaN)],
  () => [Buffer.from('\u6100\u0100a', 'utf16le').indexOf('a', 'utf16le'), Buffer.alloc(999).fill(1, 5, 7).lastIndexOf(bytes(0, 1))],
  () => text.indexOf({}),
  () => text.indexOf('a', 0, 'morse'),
  () => changed(bytes(1, 2, 3), (buffer) => buffer.slice(1, -1).fill(9)),
  () => changed(bytes(1, 2, 3), (buffer) => Uint8Array.prototype.slice.call(buffer, 1).fill(9)),
  () => [text.subarray(4, 7), text.subarray(7, 4), bytes(1, 2).map((byte) => byte * 2), bytes(1, 2).filter((byte) => byte > 1)],
  () => [Buffer.alloc(5).fill('ab'), Buffer.alloc(4, 'ff01', 'hex'), Buffer.alloc(3).fill('é', 1), Buffer.alloc(2, 257), Buffer.alloc(3, bytes(1, 2))],
  () => Buffer.alloc(2).fill('zz', 'hex'),
  () => Buffer.alloc(2).fill(1, 0, 3),
  () => [`${text}`, text.toLocaleString(), text.toString('utf8', 4, 7), text.toString('utf8', -4, 3), JSON.stringify(bytes(1))],
  () => ['hex', 'base64', 'base64url', 'latin1', 'ascii', 'UTF-8'].map((encoding) => bytes(0xfb, 0xff, 0xc1, 65).toString(encoding)),
  () => [bytes(0, 0xd8, 65, 0, 1).toString('ucs2'), bytes(0xef, 0xbb, 0xbf).toString().length],
  () => [Buffer.from('YW Jj\nZA==YQ', 'base64'), Buffer.from('-_8', 'base64'), Buffer.from('1aFg2', 'hex'), Buffer.from('\u01ff', 'latin1')],
  () => [Buffer.from([257, -1, '2']), Buffer.from(Uint16Array.of(258)), Buffer.from({ length: 1 }), Buffer.from(bytes(7).toJSON()), Buffer.from(Object('a'))],
  () => changed(Uint8Array.of(1, 2, 3), ({ buffer }) => Buffer.from(buffer, 1, 1).fill(9)),
  () => Buffer.from(new ArrayBuffer(1), 2),
  () => Buffer.from(1),
  () => Buffer.alloc(-1),
  () => [Buffer.concat([bytes(1), Uint8Array.of(2, 3)]), Buffer.concat([bytes(1, 2)], 1), Buffer.concat([bytes(1)], 2)],
  () => Buffer.concat(['a']),
  () => [Buffer.byteLength('é😀'), Buffer.byteLength('YQ==', 'base64'), Buffer.copyBytesFrom(Uint16Array.of(1, 2), 1)],
  () => [Buffer.isBuffer(text), Buffer.isBuffer(new Uint8Array()), Buffer.isEncoding('UCS-2'), Buffer.isEncoding(''), require('buffer').Buffer === Buffer],
  () => [text.equals(Buffer.from(text)), bytes(1).compare(bytes(200)), bytes(1, 2).compare(bytes(2), 0, 1, 1), Buffer.compare(bytes(1, 0), bytes(1))],
  () => text.equals('one'),
  () => changed(bytes(1, 2, 3, 4), (buffer) => buffer.copy(buffer, 1)),
  () => changed(Buffer.alloc(4), (buffer) => [buffer.write('a😀'), buffer.write('ffff', 2, 1, 'hex'), buffer.write('ab', 3, 'utf16le')]),
  () => [bytes(1, 2, 3, 4).swap16(), bytes(1, 2, 3, 4).swap32()],
  () => bytes(1).swap64(),
  () => ['Int8', 'UInt16LE', 'Int16BE', 'Int32LE', 'Uint32BE', 'FloatBE', 'DoubleLE', 'BigInt64BE'].map((type) => Buffer.from('fffe030405060788', 'hex')[`read${type}`]()),
  () => changed(Buffer.alloc(12), (buffer) => [buffer.writeIntBE(-2, 0, 6), buffer.writeUInt16LE(258, 6), buffer.writeFloatBE(1.5, 8), buffer.readIntBE(0, 6)]),
  () => bytes(1, 2).readUInt16LE(1),
  () => bytes(1).readUInt32LE(),
  () => bytes(1).writeInt8(128),
  () => Buffer.alloc(8).writeBigUInt64LE(-1n),
  () => [Buffer.alloc(0), Buffer.alloc(52), Object.assign(bytes(1), { name: 'a' })],
  () => require('fs').readFileSync(__filename).slice(3, 9),
  () => require('fs').readFileSync(Buffer.from(__filename), 'hex').slice(0, 4),
  () => require('fs').readFileSync(require('url').pathToFileURL(__filename), { encoding: 'base64' }).slice(0, 4),
  () => require('fs').readFileSync(__filename, 'morse'),
  () => require('fs').readFileSync(__dirname),
  () => ['a\0', 1, Buffer.from(__filename), require('url').pathToFileURL(__dirname)].map(require('fs').existsSync),
]) {
  try {
    console.log(check());
  } catch (error) {
    console.log(error.name, error.code);
  }
}
