// 64-bit FNV-1a and a SplitMix finalizer with BigInt.asUintN, spreading keys over buckets.
const keys = Array.from({ length: 12000 }, (_, i) => `user:${i * 7919}:profile`);

function fnv1a(text) {
  let hash = 0xcbf29ce484222325n;
  for (let i = 0; i < text.length; i++) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(text.charCodeAt(i))) * 0x100000001b3n);
  }
  return hash;
}

function mix(z) {
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

function run() {
  const buckets = new Array(64).fill(0);
  let digest = 0n;
  for (let round = 0; round < 8; round++) {
    for (const key of keys) {
      const hash = mix(fnv1a(key) ^ digest);
      buckets[Number(hash & 63n)]++;
      digest = BigInt.asUintN(64, digest + hash);
    }
  }
  return digest.toString(16) + ':' + Math.max(...buckets);
}
