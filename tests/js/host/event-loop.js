// flags: --predictable
// The order of ticks, promise jobs and timers.
const say = (text) => () => console.log(text);
setTimeout(say('timeout 30'), 30);
setTimeout((a, b) => {
  console.log('timeout 0', a, b);
  Promise.resolve().then(say('job after timeout'));
  process.nextTick(say('tick after timeout'));
}, 0, 'a', 'b');
setTimeout(() => {
  setTimeout(say('inner timeout'));
  setImmediate(say('inner immediate'));
}, 1);
clearTimeout(setTimeout(say('cancelled')));
clearTimeout(+setTimeout(say('cancelled by number')));
setTimeout(say('does not keep the loop alive'), 1e6).unref();
setTimeout(() => {
  let rounds = 0;
  const interval = setInterval(() => {
    console.log('round', ++rounds);
    if (rounds === 3) clearInterval(interval);
  });
}, 30);
process.nextTick(say('tick'));
queueMicrotask(say('microtask'));
Promise.resolve().then(say('job'));
process.on('exit', (code) => console.log('exit', code));
try {
  setTimeout('text');
} catch (error) {
  console.log(error.code, error.message);
}
