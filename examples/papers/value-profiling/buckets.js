// The modulus is nearly always 64, and a remainder by that constant is one And.
function spread(seed, modulus) {
  let total = 0;
  for (let i = 0; i < 50; i++) total += (seed + i) % modulus;
  return total;
}

const moduli = Array.from({ length: 100 }, (_, i) => (i === 0 ? 7 : 64));
let total = 0;
for (let seed = 0; seed < 20000; seed++) total += spread(seed, moduli[seed % 100]);
console.log(total);
