// Ropes, slices, shared buffers and interned twins all read like the code units that they were made from.
let seed = 3;
const random = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const units = (text) => Array.from(text, (character) => character.charCodeAt(0));

let checks = 0;
for (let round = 0; round < 20; round++) {
  const pool = ['a', 'é', 'seventeen letters', 'a rather longer run of one-byte text'];
  if (round % 2) pool.push('€', 'two-byte text with a € in it');
  const pairs = pool.map((text) => [text, units(text)]);
  const table = {};
  for (let step = 0; step < 300; step++) {
    // Favouring the newest string makes chains of appends, two of which may continue one buffer.
    const [text, codes] = pairs[random(2) ? pairs.length - 1 - random(2) : random(pairs.length)];
    const [other, otherCodes] = pairs[random(random(3) ? pool.length : pairs.length)];
    const action = random(8);
    if (action < 4 && codes.length + otherCodes.length < 400) {
      pairs.push([text + other, codes.concat(otherCodes)]);
    } else if (action === 4) {
      const begin = random(codes.length);
      const end = random(2) ? codes.length : begin + 1 + random(codes.length - begin);
      pairs.push([text.slice(begin, end), codes.slice(begin, end)]);
    } else if (action === 5) {
      table[text] = step;
      if (table[String.fromCharCode(...codes)] !== step) throw new Error(`${round}, ${step}: another key`);
    } else if (text.charCodeAt(codes.length - 1) !== codes.at(-1)) {
      throw new Error(`${round}, ${step}: wrong last unit`);
    }
  }
  for (const [text, codes] of pairs) {
    if (text !== String.fromCharCode(...codes)) throw new Error(`${round}: wrong text`);
    checks++;
  }
}
console.log(checks, 'strings agreed');
