// node:stream, node:readline and node:string_decoder.
// modes: default no-opt baseline
const { Duplex, PassThrough, Readable, Transform, Writable, finished, pipeline, promises } = require('node:stream');
const { json, text } = require('node:stream/consumers');
const { StringDecoder } = require('node:string_decoder');
const { once } = require('node:events');

for (const encoding of ['utf8', 'utf16le', 'base64']) {
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from('a€😀', encoding === 'utf16le' ? encoding : 'utf8');
  console.log(JSON.stringify([...[0, 2, 4, 6].map((at) => decoder.write(bytes.subarray(at, at + 2))), decoder.end(Buffer.of(0xe2))]));
}

// The events that `stream` emits until it closes.
async function eventsOf(stream, start) {
  const seen = [];
  for (const event of ['drain', 'finish', 'end', 'error', 'close']) stream.on(event, (value) => seen.push(value?.code ?? value?.message ?? event));
  start(seen);
  await new Promise((resolve) => stream.on('close', resolve));
  console.log(seen.join(' '));
}

async function main() {
  const source = new Readable({ read() {} });
  for (const chunk of ['abc', 'de', 'fghi', null]) source.push(chunk);
  console.log(`${source.read(2)} ${source.read(4)}`, source.unshift('X'), source.readableLength, source.setEncoding('hex').read(2));
  await eventsOf(source, (seen) => source.on('data', (chunk) => seen.push(chunk)));

  const slow = new Writable({ highWaterMark: 2, write: (chunk, encoding, done) => setImmediate(done) });
  await eventsOf(slow, (seen) => {
    seen.push(slow.write('a'), slow.write('b', () => seen.push('written')));
    slow.once('drain', () => slow.end('c', () => seen.push('ended')));
  });
  const batching = new Writable({ writev: (writes, done) => done(void console.log(writes.map(({ chunk }) => `${chunk}`))) });
  await eventsOf(batching, () => [batching.cork(), batching.write('a'), batching.write('b'), batching.end()]);
  const failing = new Writable({ write: (chunk, encoding, done) => done(new Error('refused')) });
  await eventsOf(failing, (seen) => ['a', 'b'].map((chunk) => failing.write(chunk, (error) => seen.push(`${chunk}:${error.message}`))));
  const ended = new Writable({ write() {} });
  await eventsOf(ended, () => ended.end().write('late'));

  // A slow reader holds back the source.
  let [made, taken, lead] = [0, 0, 0];
  const numbers = new Readable({ objectMode: true, highWaterMark: 2, read: () => numbers.push(made < 30 ? ++made : null) });
  const doubler = new Transform({ objectMode: true, highWaterMark: 2, transform: (n, _, done) => done(null, 2 * n), flush: (done) => done(null, 1) });
  let sum = 0;
  const summer = new Writable({
    objectMode: true,
    highWaterMark: 2,
    write(n, _, done) {
      [sum, lead] = [sum + n, Math.max(lead, made - ++taken)];
      setImmediate(done);
    },
  });
  await promises.pipeline(numbers, doubler, summer);
  console.log(sum, lead < 10, doubler instanceof Writable, doubler instanceof Duplex, summer.destroyed);

  async function* upper(chunks) {
    for await (const chunk of chunks) yield `${chunk}`.toUpperCase();
  }
  console.log(await promises.pipeline(['a', 'b'], upper, new PassThrough(), text), await json(Readable.from(['[1,', '2]'])));
  const [first, last] = [new PassThrough(), new PassThrough()];
  const broken = new Transform({ transform: (chunk, _, done) => done(new Error('broken')) });
  first.write('x');
  console.log(await new Promise((resolve) => pipeline(first, broken, last, (error) => resolve(error.message))), first.destroyed, last.destroyed);
  const cut = new PassThrough();
  console.log(await new Promise((resolve) => finished(cut.destroy(), (error) => resolve(error.code))));
  const endless = Readable.from((function* () { for (let n = 0; ; n++) yield n; })());
  for await (const n of endless) if (n === 3) break;
  console.log(endless.destroyed);

  const input = new PassThrough();
  const lines = require('node:readline/promises').createInterface({ input, output: process.stdout, terminal: false });
  const answer = lines.question('name? ');
  lines.on('line', (line) => console.log(JSON.stringify(line)));
  for (const chunk of ['Ada\r', '\n\n', Buffer.of(0xc3), Buffer.of(0xa9, 10), 'last']) input.write(chunk);
  input.end();
  await once(lines, 'close');
  console.log(await answer);
  await promises.pipeline(Readable.from(['to stdout\n']), process.stdout);
  console.log('still open');
}
main();
