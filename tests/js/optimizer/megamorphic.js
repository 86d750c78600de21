// A site that has seen many shapes meets everything that is not a plain field.
const size = (o) => o.size;
const describe = (o) => o.describe();
const plain = Array.from({ length: 12 }, (_, i) => {
  const prototype = { describe: () => i };
  return Object.assign(Object.create(prototype), { ['k' + i]: i, size: i });
});
function warm() {
  let sum = 0;
  for (let i = 0; i < 120000; i++) sum += size(plain[i % 12]) + describe(plain[i % 12]);
  return sum;
}
const table = { size: 'in a table', other: 1 };
delete table.other;
const inheritsFromTable = Object.create(table);
console.log(warm());
for (const value of [{ size: 0.5 }, {}, table, inheritsFromTable, Object.create(null), 7, 'text', true]) {
  console.log(size(value));
}

Object.getPrototypeOf(plain[3]).describe = () => 1000;
console.log(warm());

let reads = 0;
const counting = {
  get size() {
    return ++reads;
  },
};
console.log(size(counting), size(new Proxy({}, { get: (_, key) => key })), reads);
console.log(warm());
try {
  size(null);
} catch (error) {
  console.log(error.message);
}
