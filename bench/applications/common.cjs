// What the programs share: seeded random input, and a checksum of their results.
let state = 0x2545f491;

// Xorshift: a number from 0 up to, but not including, 1.
function random() {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) / 2 ** 32;
}
const between = (low, high) => low + Math.floor(random() * (high - low + 1));
const chance = (probability) => random() < probability;
const pick = (choices) => choices[between(0, choices.length - 1)];
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

// Five thousand made-up words, of which a few are common and most are rare.
const syllables = 'ba cor den el fi gan hu ist jo ka lum mer no op pra qui ras sto tur ul ven wa xi yon zel'.split(' ');
const vocabulary = times(5000, () => times(between(2, 4), () => pick(syllables)).join(''));
const word = () => vocabulary[Math.floor(random() * random() * random() * vocabulary.length)];
const words = (low, high) => times(between(low, high), word).join(' ');

// FNV-1a over everything given to `record`: a string as it is, any other value as JSON.
let hash = 0x811c9dc5;
function record(value) {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
}
const checksum = () => (hash >>> 0).toString(16).padStart(8, '0');

module.exports = { random, between, chance, pick, times, word, words, record, checksum };
