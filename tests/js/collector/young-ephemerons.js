// flags: --expose-gc
// A minor collection keeps the value of each live young key, in a young table and in a small or large old one.
const SHORT_CHAIN = 3;
const LONG_CHAIN = 20;
const others = [];

function filled(size) {
  const table = new WeakMap();
  for (let i = 0; i < size; i++) table.set((others[others.length] = {}), i);
  return table;
}

// Each key is reachable only as the value of the one before.
function addChain(table, length) {
  const keys = Array.from({ length }, (_, i) => ({ i }));
  for (let i = length - 1; i > 0; i--) table.set(keys[i - 1], keys[i]);
  return keys.fill(null, 1)[0];
}

function follow(table, key) {
  let length = 0;
  for (; key?.i === length; key = table.get(key)) length++;
  return length;
}

for (const [name, size, isOld] of [['young', 0, false], ['small', 10, true], ['large', 2000, true]]) {
  const table = filled(size);
  const lengths = [SHORT_CHAIN, LONG_CHAIN].map((length) => {
    if (isOld) gc({ type: 'minor' });
    const head = addChain(table, length);
    addChain(table, length);
    gc({ type: 'minor' });
    // These take the places of the keys that died, and must not be found.
    const strangers = Array.from({ length: 500 }, () => ({ i: -1 }));
    return `${follow(table, head)} ${strangers.some((stranger) => table.has(stranger))}`;
  });
  console.log(name, lengths.join(' '));
}
