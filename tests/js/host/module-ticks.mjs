// The body of a module counts as a promise job, so the jobs that it adds come before its ticks.
process.nextTick(() => {
  console.log('tick');
  Promise.resolve().then(() => console.log('job of the tick'));
  process.nextTick(() => console.log('tick of the tick'));
});
Promise.resolve().then(() => console.log('job'));
await null;
console.log('after await');
