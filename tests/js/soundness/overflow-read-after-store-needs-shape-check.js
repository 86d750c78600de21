// modes: default always-opt
// A field in the overflow store is read only after the object's shape has been checked for that field.
function fill(o, count) {
  o.a = 1; o.b = 2; o.c = 3; o.d = 4; o.visits = 0;
  if (count) { o.e = 5; o.f = 6; o.g = 7; o.h = 8; o.name = "coral"; }
  return o;
}
function visit(o, hasName, rounds) {
  o.visits = rounds;
  let found = 0;
  for (let i = 0; i < rounds; i++) {
    if (hasName && o.name) found++;
  }
  return found;
}
const objects = [], ratios = [];
for (let n = 0; n < 20000; n++) {
  objects.push(fill({}, n % 4 === 0));
  ratios.push([n / 7, n / 11, n / 13]);
}
let total = 0;
for (let n = 0; n < 10000000; n++) total += visit(objects[n % 20000], n % 4 === 0, 2 + (n & 1));
console.log(total, ratios.length);
