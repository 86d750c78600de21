// flags: --expose-gc
// modes: default no-opt
// Timers that are cleared or refreshed leave nothing behind, whatever their delays.
function growth(step) {
  gc();
  const before = process.memoryUsage().heapUsed;
  for (let i = 0; i < 100_000; i++) step(i);
  gc();
  return process.memoryUsage().heapUsed - before;
}

const waiting = setTimeout(() => console.log('never'), 1e6);
const steps = {
  refresh: () => waiting.refresh(),
  clear: () => clearTimeout(setTimeout(() => {}, 1e6)),
  clearEachDelay: (i) => clearTimeout(setTimeout(() => {}, 1e6 + i)),
  clearByNumber: () => clearInterval(+setInterval(() => {}, 1e6)),
  clearImmediate: () => clearImmediate(setImmediate(() => {})),
};
for (const [name, step] of Object.entries(steps)) console.log(name, growth(step) < 1e6);
clearTimeout(waiting);
