// A dictionary that loses most of its entries is replaced, and keeps the rest with their order and attributes.
const object = {};
for (let i = 0; i < 1000; i++) object[`k${i}`] = object[i * 5000] = i;
Object.defineProperty(object, 'k500', { writable: false });
const read = () => object.k750;
for (let i = 0; i < 1000; i++) {
  if (read() !== 750) throw new Error(`lost after ${i}`);
  if (i % 250) delete object[`k${i}`], delete object[i * 5000];
}
object.k500 = 'ignored';
console.log(JSON.stringify(object));

const sparse = [];
for (let i = 0; i < 1000; i++) sparse[i * 5000] = i;
Object.defineProperty(sparse, 10000, { configurable: false });
sparse.length = 1;
console.log(sparse.length, Object.entries(sparse).join(' '));
