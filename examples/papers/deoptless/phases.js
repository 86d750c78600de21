// One function meets integers, then doubles, then integers again.
function sum(items) {
  let total = 0;
  for (let i = 0; i < items.length; i++) total += items[i];
  return total;
}

const integers = Array.from({ length: 1000 }, (_, i) => i);
const doubles = integers.map((i) => i + 0.5);
let all = 0;
for (const items of [integers, doubles, integers]) {
  for (let round = 0; round < 300; round++) all += sum(items);
}
console.log(all);
