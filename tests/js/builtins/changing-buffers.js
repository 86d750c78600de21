// Resizable and detached buffers, half floats, base64 and hex.
const resizable = (length, maxByteLength) => new ArrayBuffer(length, { maxByteLength });
const afterwards = (action, value) => ({ valueOf: () => (action(), value) });
const cases = [
  () => {
    const buffer = resizable(8, 16);
    const views = [new Uint16Array(buffer, 2), new Uint16Array(buffer, 2, 3)];
    views[0].fill(9);
    return [8, 13, 5, 1, 8].map((length) => (buffer.resize(length), views.map((view) => `${view.byteOffset}:${Object.values(view)}`).join(' ')));
  },
  () => {
    // These views are older than the first detaching, and the later ones are not.
    const [first, second] = [new Uint8Array([1, 2, 3]), new Float64Array(1000).fill(2)];
    const old = [first.subarray(1), second.subarray(1)];
    const heir = first.buffer.transfer(5);
    const young = [second.subarray(2), new Uint8Array(heir)];
    const bytes = young[1].join();
    const last = new Float64Array(second.buffer.transfer()).at(-1);
    heir.transferToFixedLength();
    return [bytes, last, first.buffer.detached, [first, second, ...old, ...young].map((view) => view.length).join()];
  },
  () => [resizable(4, 8).transfer(6).maxByteLength, resizable(4, 8).transferToFixedLength(20).resizable],
  () => {
    const buffer = resizable(1, 8);
    buffer.transfer();
    return [buffer, structuredClone(resizable(1, 8)).maxByteLength, structuredClone(Float16Array.of(0.5))];
  },
  () => resizable(4, 8).transfer(9),
  () => resizable(4, 8).resize(9),
  () => resizable(9, 8),
  () => new ArrayBuffer(1).resize(1),
  () => {
    const buffer = resizable(0, 1 << 24);
    const bytes = new Uint8Array(buffer);
    for (let length = 1; length <= 1 << 24; length *= 16) buffer.resize(length), (bytes[length - 1] = 1);
    return [bytes[255], bytes.at(-1), bytes.length];
  },
  () => {
    const make = () => new Uint8Array(resizable(4, 8)).map((_, i, all) => (all[i] = i + 1));
    const shrinking = (method, ...rest) => {
      const array = new Uint8Array(resizable(4, 8));
      array.set(make());
      const cut = afterwards(() => array.buffer.resize(2), rest.pop());
      return `${method} ${array[method](...rest, cut)}`;
    };
    return [shrinking('fill', 7), shrinking('copyWithin', 0, 1), shrinking('slice', 1), shrinking('includes', undefined, 0), shrinking('lastIndexOf', 4, 3), shrinking('with', 1, 9)].join('; ');
  },
  () => {
    const array = new Uint8Array(4);
    return array.fill(afterwards(() => array.buffer.transfer(), 1));
  },
  () => {
    const view = new DataView(resizable(4, 8), 1, 2);
    view.buffer.resize(2);
    return view.getInt8(0);
  },
  () => Object.freeze(new Uint8Array(resizable(0, 8))),
  () => Float16Array.of(1.337, 65519, 65520, 2 ** -25, 2 ** -25 * 1.0000001, -0, NaN).sort().join(),
  () => {
    const view = new DataView(new ArrayBuffer(2));
    view.setFloat16(0, -1.5);
    return [view.getUint16(0).toString(16), view.getFloat16(0), Math.f16round(5.05)];
  },
  () => [0, 1, 2, 3, 4].map((length) => new Uint8Array(length).fill(251).toBase64()).join(),
  () => Uint8Array.of(251, 255).toBase64({ alphabet: 'base64url', omitPadding: true }) + Uint8Array.of(1, 171).toHex(),
  () => [Uint8Array.fromBase64(' Zm9v\r\nYg = = '), Uint8Array.fromBase64('Zm9vYg', { lastChunkHandling: 'stop-before-partial' }), Uint8Array.fromHex('0aFf')].join(' '),
  () => [new Uint8Array(4).setFromBase64('Zm9vYmFy'), new Uint8Array(1).setFromHex('0102')],
  () => Uint8Array.fromBase64('Zm9vYh==', { lastChunkHandling: 'strict' }),
  () => Uint8Array.fromBase64('Zm_v'),
  () => Uint8Array.fromHex('0g'),
];
for (const compute of cases) {
  try {
    console.log(compute());
  } catch (error) {
    console.log(String(error));
  }
}
