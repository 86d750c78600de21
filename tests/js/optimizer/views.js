// DataView's accessors as ops: every type, both byte orders, and the edges.
const attempt = (f, ...args) => {
  try {
    return f(...args);
  } catch (error) {
    return error.name;
  }
};
const values = [0, 1, -2, 0x8182, 0x80c0e0f1, 1.5, -0, 1e10, NaN, -Infinity];
for (const type of ['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64']) {
  const bytes = new Uint8Array(12);
  const view = new DataView(bytes.buffer, 1, 10);
  const set = new Function('view', 'at', 'value', 'order', `return view.set${type}(at, value, order)`);
  const get = new Function('view', 'at', `return [view.get${type}(at), view.get${type}(at, true), view.get${type}(at, at)]`);
  for (const order of [undefined, true]) {
    console.log(type, values.map((value) => (set(view, 1, value, order), `${bytes.join('.')}=${get(view, 1)}`)).join(' '));
  }
  const edges = [2, 3, 6, 7, 8, 9, 10, -1, 2 ** 31, 1.5, '2'];
  console.log(edges.map((at) => `${attempt(set, view, at, '7')}/${attempt(get, view, at)}`).join(' '));
  console.log(attempt(get, { [`get${type}`]: view[`get${type}`] }, 0));
}

const buffer = new ArrayBuffer(8, { maxByteLength: 16 });
const look = (view) => `${view.byteLength}:${view.getUint16(view.byteLength - 2)}`;
const tracking = new DataView(buffer);
const fixed = new DataView(buffer, 2, 4);
for (const length of [8, 8, 16, 4, 0, 8]) {
  buffer.resize(length);
  new Uint8Array(buffer).fill(length);
  console.log(attempt(look, tracking), attempt(look, fixed));
}
