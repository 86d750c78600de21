// Follows a script that defines run(). Reports the calls a second, from the median of the later half of the calls.
function measurePeak(run, milliseconds, leastCalls) {
  const now = typeof performance === 'object' ? () => performance.now() : Date.now;
  const say = typeof print === 'function' ? print : console.log;
  const times = [];
  const end = now() + milliseconds;
  let first;
  while (times.length < leastCalls || now() < end) {
    const start = now();
    const value = run();
    times.push(now() - start);
    const result = typeof value === 'object' ? JSON.stringify(value) : String(value);
    if (times.length === 1) first = result;
    else if (result !== first) throw new Error(`run() gave ${first}, and later ${result}`);
  }
  const later = times.slice(times.length >> 1).sort((a, b) => a - b);
  say(`SPEED ${1000 / later[later.length >> 1]} ${JSON.stringify(first)}`);
}
