// The noble libraries hash files, stretch passwords, agree on keys, and sign and verify messages on three curves.
import { ed25519, x25519 } from '@noble/curves/ed25519.js';
import { p256 } from '@noble/curves/nist.js';
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { blake2b } from '@noble/hashes/blake2.js';
import { blake3 } from '@noble/hashes/blake3.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { keccak_256 } from '@noble/hashes/sha3.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { between, chance, times, words, record, checksum } from './common.cjs';

const bytes = (length) => new Uint8Array(length).map(() => between(0, 255));
const phrase = () => utf8ToBytes(words(3, 30));

const files = times(250, () => bytes(between(10, 50000)));
for (const [name, hash] of Object.entries({ sha256, sha512, keccak_256, blake2b, blake3 })) {
  const manifest = hash.create();
  for (const file of files) manifest.update(hash(file));
  console.log(name, bytesToHex(manifest.digest()).slice(0, 32));
}

for (let user = 0; user < 6; user++) {
  record(bytesToHex(pbkdf2(sha256, phrase(), bytes(16), { c: 10000, dkLen: 32 })));
  record(bytesToHex(scrypt(phrase(), bytes(16), { N: 4096, r: 8, p: 1, dkLen: 32 })));
}

for (let session = 0; session < 40; session++) {
  const secret = x25519.getSharedSecret(bytes(32), x25519.getPublicKey(bytes(32)));
  record(bytesToHex(hkdf(sha256, secret, bytes(16), phrase(), 64)));
}

for (const [name, curve] of Object.entries({ ed25519, secp256k1, p256 })) {
  let accepted = 0,
    refused = 0;
  for (let i = 0; i < 70; i++) {
    const key = bytes(32),
      message = phrase();
    const signature = curve.sign(message, key);
    record(bytesToHex(signature));
    if (chance(0.2)) message[0] ^= 1;
    if (curve.verify(signature, message, curve.getPublicKey(key))) accepted++;
    else refused++;
  }
  console.log(name, accepted, 'accepted,', refused, 'refused');
}
console.log('checksum', checksum());
