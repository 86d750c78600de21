// Framing a byte stream with subarray, set, fill and copyWithin, and checksumming it through a wider view.
const source = Uint8Array.from({ length: 1 << 17 }, (_, i) => (i * 31 + (i >> 7)) & 255);

function frame(payload) {
  const bytes = new Uint8Array(4 + ((payload.length + 3) & ~3));
  bytes[0] = payload.length;
  bytes.fill(0xaa, 1, 4);
  bytes.set(payload, 4);
  return bytes;
}

function checksum(bytes) {
  const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = 0;
  for (let i = 0; i < words.length; i++) sum = (Math.imul(sum, 33) + words[i]) | 0;
  return sum;
}

function run() {
  const pending = new Uint8Array(1024);
  let digest = 0,
    used = 0;
  for (let i = 0; i < 25000; i++) {
    const start = (i * 97) % (source.length - 128);
    const bytes = frame(source.subarray(start, start + 16 + (i % 90)));
    pending.set(bytes, used);
    used += bytes.length;
    if (used >= 512) {
      digest = (digest * 3 + checksum(pending.subarray(0, 512))) | 0;
      pending.copyWithin(0, 512, used);
      used -= 512;
    }
  }
  return digest;
}
