// Writing sensor packets of mixed widths and byte orders through a DataView, and reading them back.
const PACKET = 21,
  COUNT = 20000;
const view = new DataView(new ArrayBuffer(PACKET * COUNT));

function write(offset, id) {
  view.setUint8(offset, id % 5);
  view.setUint32(offset + 1, id * 2654435761);
  view.setInt16(offset + 5, (id % 700) - 350, true);
  view.setFloat32(offset + 7, id / 8, true);
  view.setFloat64(offset + 11, id * 0.25);
  view.setUint16(offset + 19, id ^ 0xbeef);
}

function read(offset) {
  const kind = view.getUint8(offset);
  const level = kind < 2 ? view.getFloat32(offset + 7, true) : view.getFloat64(offset + 11);
  return level + view.getInt16(offset + 5, true) + (view.getUint32(offset + 1) >>> 24) + view.getUint16(offset + 19);
}

function run() {
  let total = 0;
  for (let round = 0; round < 60; round++) {
    for (let i = 0; i < COUNT; i++) write(i * PACKET, i + round);
    for (let offset = 0; offset < view.byteLength; offset += PACKET) total += read(offset);
  }
  return total;
}
