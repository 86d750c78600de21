// The body of a module counts as a promise job, so the jobs that it adds come before its ticks.
process.nextTick(() => {
  console.log('tick');
  Promise.resolve().then(() => console.log('job of the tick'));
  process.nextTick(() => console.log('tick of the tick'));
});
Promise.resolve().then(() => console.log('job'));
// And it runs just before the loop's immediates, so they precede even a timer that is due.
setTimeout(() => console.log('timeout'));
setImmediate(() => console.log('immediate'));
for (const end = Date.now() + 3; Date.now() < end; );
await null;
console.log('after await');
