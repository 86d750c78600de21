// A stock ledger kept in a plain object keyed by product code, with lookups, inserts and deletes.
const codes = Array.from({ length: 5000 }, (_, i) => 'sku-' + ((i * 2654435761) >>> 8).toString(36));

function receive(stock, code, amount) {
  stock[code] = (stock[code] || 0) + amount;
}

function ship(stock, code, amount) {
  if (!(code in stock)) return 0;
  const shipped = Math.min(stock[code], amount);
  if (shipped === stock[code]) delete stock[code];
  else stock[code] -= shipped;
  return shipped;
}

function run() {
  const stock = {};
  let shipped = 0;
  for (let i = 0, x = 1; i < 250000; i++) {
    x = (x * 75 + 74) % 65537;
    const code = codes[x % codes.length];
    if (i % 3) shipped += ship(stock, code, 1 + (i & 3));
    else receive(stock, code, 1 + (i & 7));
  }
  return shipped + ':' + Object.keys(stock).length;
}
