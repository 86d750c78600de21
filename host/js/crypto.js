// Of node's `crypto`: random values and hashes.

const { Buffer } = require('buffer');
const { outOfRange, requireInteger, requireType, unsupported, withCode, wrongType } = require('errors');
const { refusals } = require('exports');
const { crypto: webcrypto } = require('web/random');

const natives = native.crypto();
const BLOCK_SIZES = { __proto__: null, md5: 64, ripemd160: 64, sha1: 64, sha256: 64, sha384: 128, sha512: 128 };
const MOST_BYTES = 2 ** 31 - 1;
const RANDOM_INTEGERS = 2 ** 48;

function bytesOf(name, value) {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  if (native.kindOf(value) === 'ArrayBuffer') return new Uint8Array(value);
  throw wrongType(name, 'an instance of ArrayBuffer or ArrayBufferView', value);
}

function inputOf(name, value, encoding) {
  if (typeof value === 'string') return Buffer.from(value, Buffer.isEncoding(encoding) ? encoding : 'utf8');
  if (ArrayBuffer.isView(value) || (name === 'key' && native.kindOf(value) === 'ArrayBuffer'))
    return bytesOf(name, value);
  throw wrongType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', value);
}

// The offset and the size count elements.
function randomFillSync(target, offset = 0, size = undefined) {
  const bytes = bytesOf('buf', target);
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  const room = bytes.length / unit - requireInteger('offset', offset, 0, bytes.length / unit);
  natives.fillRandomly(bytes.subarray(offset * unit, (offset + requireInteger('size', size ?? room, 0, room)) * unit));
  return target;
}

function randomBytes(size) {
  if (!(requireType('size', 'number', size) >= 0 && size <= MOST_BYTES))
    throw outOfRange('size', `>= 0 && <= ${MOST_BYTES}`, size);
  return randomFillSync(Buffer.alloc(size));
}

function randomInt(...bounds) {
  const [min, max] = bounds[1] === undefined ? [0, bounds[0]] : bounds;
  for (const [name, bound] of Object.entries({ min, max }))
    if (!Number.isSafeInteger(bound)) throw wrongType(name, 'a safe integer', bound);
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range >= RANDOM_INTEGERS) throw outOfRange('max - min', `<= ${RANDOM_INTEGERS - 1}`, range);
  // A draw from the last, partial run of the range would favour its low numbers.
  for (;;) {
    const drawn = randomBytes(6).readUIntBE(0, 6);
    if (drawn < RANDOM_INTEGERS - (RANDOM_INTEGERS % range)) return min + (drawn % range);
  }
}

// With a callback as its last argument, it gives its result to that, later.
const withOptionalCallback =
  (compute) =>
  (...values) => {
    if (typeof values.at(-1) !== 'function') return compute(...values);
    const callback = values.pop();
    const result = compute(...values);
    require('timers').setImmediate(() => callback(null, result));
    return undefined;
  };

function algorithmOf(given) {
  const name = requireType('algorithm', 'string', given)
    .toLowerCase()
    .replace(/^rsa-|-/g, '')
    .replace(/^rmd160$|^ripemd$/, 'ripemd160');
  if (!BLOCK_SIZES[name]) throw unsupported(`the hash '${given}'. It has ${Object.keys(BLOCK_SIZES).join(', ')}`);
  return name;
}

const encoded = (digest, encoding) =>
  Buffer.isEncoding(encoding) ? Buffer.from(digest).toString(encoding) : Buffer.from(digest);

class Hash {
  #step;
  #state; // null once it has given its digest

  constructor(algorithm) {
    this.#step = natives[algorithmOf(algorithm)];
    this.#state = this.#step();
  }

  #openState() {
    if (!this.#state) throw withCode(new Error('Digest already called'), 'ERR_CRYPTO_HASH_FINALIZED');
    return this.#state;
  }

  update(data, encoding = undefined) {
    const input = inputOf('data', data, encoding);
    this.#state = this.#step(this.#openState(), input);
    return this;
  }

  digest(encoding = undefined) {
    const digest = this.#step(this.#openState());
    this.#state = null;
    return encoded(digest, encoding);
  }

  copy() {
    const copy = new Hash('md5');
    [copy.#step, copy.#state] = [this.#step, this.#openState()];
    return copy;
  }
}

// RFC 2104.
class Hmac {
  #inner;
  #outer;

  constructor(algorithm, givenKey, options = undefined) {
    const key = inputOf('key', givenKey, options?.encoding);
    const block = new Uint8Array(BLOCK_SIZES[algorithmOf(algorithm)]);
    block.set(key.length > block.length ? hash(algorithm, key, 'buffer') : key);
    [this.#inner, this.#outer] = [0x36, 0x5c].map((pad) => new Hash(algorithm).update(block.map((byte) => byte ^ pad)));
  }

  update(data, encoding = undefined) {
    this.#inner.update(data, encoding);
    return this;
  }

  digest(encoding = undefined) {
    return this.#outer.update(this.#inner.digest()).digest(encoding);
  }
}
for (const { name, prototype } of [Hash, Hmac])
  Object.assign(prototype, refusals(`node:crypto.${name}`, 'end on pipe write'));

const hash = (algorithm, data, encoding = 'hex') => new Hash(algorithm).update(data).digest(encoding);

function timingSafeEqual(first, second) {
  const [a, b] = [bytesOf('buf1', first), bytesOf('buf2', second)];
  if (a.length !== b.length)
    throw withCode(
      new RangeError('Input buffers must have the same byte length'),
      'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
    );
  return a.reduce((difference, byte, at) => difference | (byte ^ b[at]), 0) === 0;
}

return {
  Hash,
  Hmac,
  constants: {},
  createHash: (algorithm) => new Hash(algorithm),
  createHmac: (algorithm, key, options) => new Hmac(algorithm, key, options),
  getHashes: () => Object.keys(BLOCK_SIZES),
  getRandomValues: (array) => webcrypto.getRandomValues(array),
  hash,
  pseudoRandomBytes: withOptionalCallback(randomBytes),
  randomBytes: withOptionalCallback(randomBytes),
  randomFill: (...values) =>
    withOptionalCallback(randomFillSync)(...values.slice(0, -1), requireType('callback', 'function', values.at(-1))),
  randomFillSync,
  randomInt: withOptionalCallback(randomInt),
  randomUUID: () => webcrypto.randomUUID(),
  timingSafeEqual,
  webcrypto,
  ...refusals(
    'node:crypto',
    `Certificate Cipher Cipheriv Decipher Decipheriv DiffieHellman ECDH KeyObject Sign Verify X509Certificate checkPrime
    checkPrimeSync createCipheriv createDecipheriv createDiffieHellman createECDH createPrivateKey createPublicKey
    createSecretKey createSign createVerify diffieHellman generateKey generateKeyPair generateKeyPairSync
    generateKeySync generatePrime generatePrimeSync getCiphers getCurves getDiffieHellman getFips hkdf hkdfSync pbkdf2
    pbkdf2Sync privateDecrypt privateEncrypt publicDecrypt publicEncrypt scrypt scryptSync sign verify
    DiffieHellmanGroup createDiffieHellmanGroup getCipherInfo secureHeapUsed setEngine setFips`,
  ),
};
