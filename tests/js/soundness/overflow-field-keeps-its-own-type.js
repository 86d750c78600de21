// modes: default always-opt
// A field has the type that its own object's shape gives it, not the type that another branch expects.
function make(tag, value) {
  const o = {};
  o[tag] = 0;
  o.a = 1; o.b = 2; o.c = 3; o.d = 4; o.e = 5; o.f = 6; o.g = 7; o.h = 8;
  o.value = value;
  return o;
}
function measure(o, isCount, rounds) {
  let sum = o.h;
  for (let i = 0; i < rounds; i++) {
    if (isCount) sum += o.value;
    else sum += typeof o.value === "string" ? 100 : 1;
  }
  return sum;
}
const objects = [make("label", "five"), make("count", 5)];
const seen = new Set();
for (let n = 0; n < 2000000; n++) seen.add(measure(objects[n & 1], (n & 1) === 1, 2 + (n & 2)));
console.log([...seen].join());
