// The same read, timed on objects of one shape, of five, and on those five padded to one.
//
//   seafan examples/lessons/inline-caches.js [ROUNDS]
//   seafan --trace-ic examples/lessons/inline-caches.js 1

const rounds = Number(process.argv[2] ?? 20000);

const oneShape = (i) => ({ size: i });
const fiveShapes = (i) =>
  [{ size: i }, { a: 0, size: i }, { b: 0, size: i }, { c: 0, size: i }, { d: 0, size: i }][i % 5];
function padded(i) {
  const { a = 0, b = 0, c = 0, d = 0, size } = fiveShapes(i);
  return { a, b, c, d, size };
}

// A cache belongs to a place in the source, so each experiment needs its own copy of the read.
// Each adds up what it reads, since the optimizer would remove a read whose result goes unused.
function sumOne(objects, total) {
  for (const object of objects) total += object.size;
  return total;
}
function sumFive(objects, total) {
  for (const object of objects) total += object.size;
  return total;
}
function sumPadded(objects, total) {
  for (const object of objects) total += object.size;
  return total;
}

function time(label, make, sum) {
  const objects = Array.from({ length: 1000 }, (_, i) => make(i));
  const start = performance.now();
  let total = 0;
  for (let round = 0; round < rounds; round++) total = sum(objects, total) % 1000003;
  const nanoseconds = ((performance.now() - start) * 1e6) / (rounds * objects.length);
  console.log(`${label}: ${nanoseconds.toFixed(1)} ns a read, checksum ${total}`);
}

time('one shape', oneShape, sumOne);
time('five shapes', fiveShapes, sumFive);
time('five padded to one', padded, sumPadded);
