// A new array has room for more items than it has. They are no arguments.
function count(...items) {
  return items.length;
}
const same = (value) => value;
const spread = () => same(count(...new Array()));
const apply = () => same(count.apply(null, Array()));
let total = 0;
for (let i = 0; i < 100000; i++) total += spread() + apply();
console.log(total);
