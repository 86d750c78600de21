// Try: seafan --explain examples/slow.js
function countNew(visits, known) {
  let count = 0;
  for (const visit of visits) {
    if (!known.includes(visit)) count++;
  }
  return count;
}

const names = (count, step) => Array.from({ length: count }, (_, i) => `user${i * step}`);
console.log(countNew(names(20000, 3), names(10000, 2)));
