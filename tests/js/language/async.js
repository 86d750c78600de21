// The order of promise jobs, async functions and async generators, against a ticking chain of jobs.
const log = [];
let ticks = Promise.resolve();
for (let i = 0; i < 14; i++) ticks = ticks.then(() => log.push(i));
const note = (label) => (value) => log.push(`${label}:${JSON.stringify(value)}`);

(async () => await 1)().then(note('await'));
(async () => Promise.resolve(2))().then(note('returned promise'));
(async () => await { then: (resolve) => resolve(3) })().then(note('thenable'));
(async (a = null.x) => {})().catch((error) => log.push(error.name));
Promise.reject(4).finally(() => 5).catch(note('finally'));
Promise.all([1, Promise.resolve(2)]).then(note('all'));
Promise.allSettled([1, Promise.reject(2)]).then(note('settled'));
Promise.any([Promise.reject(1), Promise.reject(2)]).catch((error) => note('any')(error.errors));
Promise.race([new Promise(() => {}), 6]).then(note('race'));

async function* source() {
  try {
    yield Promise.resolve('a');
    yield* ['b', Promise.resolve('c')];
  } finally {
    await log.push('cleanup');
  }
}
const queued = source();
for (const request of [queued.next(), queued.return('early'), queued.next()]) request.then(note('queued'));
source().throw('unstarted').catch(note('thrown'));

(async () => {
  for await (const item of source()) log.push(item);
  for await (const item of [Promise.resolve('x'), 'y']) if (log.push(item)) break;
  await ticks;
  console.log(log.join('\n'));
})();
