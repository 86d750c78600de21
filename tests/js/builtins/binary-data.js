// Typed arrays and DataView over shared buffers.
const buffer = new ArrayBuffer(16);
const bytes = new Uint8Array(buffer);
const view = new DataView(buffer, 2, 12);
view.setFloat32(0, 1.5);
view.setInt16(4, -2, true);
console.log(bytes.join(), view.getUint16(4), view.getBigInt64(0), view.byteOffset, view.byteLength);

bytes.set([1, 2, 3, 4, 5, 6, 7, 8]);
new Uint16Array(buffer).set(bytes.subarray(0, 8));
console.log(bytes.join());
console.log(bytes.copyWithin(1, 0, 6).slice(0, 8).reverse().join(), new Uint8Array(buffer.slice(-4)).join());
console.log(Uint8ClampedArray.from([-1, 1.5, 2.5, 300]).join(), Int8Array.of(200, '3').with(-1, 9).join());
console.log(new Int32Array(new Set([3, -1, 2])).toSorted((a, b) => b - a).join(), new BigInt64Array(2).fill(-1n, 1).join());
const floats = new Float32Array([0.1, NaN, 0.5]);
console.log(floats.indexOf(0.1), floats.indexOf(0.5), floats.indexOf(NaN), floats.includes(NaN), String(floats.subarray(2)));

const misuses = [
  () => new Int32Array(buffer, 1),
  () => new Int32Array(buffer, 4, 4),
  () => new Uint8Array(-1),
  () => view.getInt32(9),
  () => bytes.set([1], 16),
  () => new BigInt64Array(1).set(bytes.subarray(0, 1)),
];
for (const misuse of misuses) {
  try {
    misuse();
  } catch (error) {
    console.log(String(error));
  }
}
