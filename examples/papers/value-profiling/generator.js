// A generator is entered once to be made and then to be resumed, when its arguments are undefined. Both get a copy.
function* upTo(limit) {
  for (let i = 0; i < limit; i++) yield i;
}

let total = 0;
for (let round = 0; round < 2000; round++) {
  for (const i of upTo(100)) total += i;
}
console.log(total);
