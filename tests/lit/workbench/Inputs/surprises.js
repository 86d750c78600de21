// Each function is warmed up, and then shows one of the wrong rewrites of planted.so.
function add(a, b) { return a + b; }
function nothingOf(x) { return x * 0; }
function width(box) { return box.width; }
function rename(item, name) { item.name = name; }
function count(n) {
  let total = 0;
  for (let i = 0; i < n; i++) total ^= i;
  return total;
}
function side(area) { return Math.sqrt(area); }

const item = { name: 'a' };
for (let i = 0; i < 9; i++) add(i, 1), nothingOf(i + 0.5), width({ width: i }), rename(item, 'b' + i), count(3), side(2);
rename(item, 'last');
console.log(add(2147483647, 1));
console.log(nothingOf(-1.5));
console.log(width({ height: 1, width: 2 }));
console.log(item.name);
console.log(count(6), side(6.25));
