// Timers and immediates: clearing, refreshing, and the phases of the event loop. The steps run one after another.
const say = (...values) => () => console.log(...values);
const wait = (delay) => new Promise((resolve) => setTimeout(resolve, delay));
const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

function work(milliseconds) {
  for (const end = performance.now() + milliseconds; performance.now() < end; );
}

async function clearing() {
  const cleared = setTimeout(say('cleared, then refreshed'), 1);
  clearTimeout(cleared);
  cleared.refresh();
  setInterval(say('closed, then refreshed'), 1).close().refresh().ref();
  clearInterval(`${+setTimeout(say('cleared by its number as text'))}`);
  clearImmediate(setImmediate(say('cleared immediate')));
  clearTimeout(setImmediate(say('clearTimeout leaves an immediate alone')));
  for (const value of [undefined, null, {}, 'text', 1e9, Symbol.iterator]) clearTimeout(value);
  await wait(2);
  await nextTurn();

  setImmediate(() => clearImmediate(second));
  const second = setImmediate(say('cleared by the one before it'));
  await nextTurn();
  const interval = setInterval(() => (console.log('interval clears itself by number'), clearInterval(+interval)), 1);
  await wait(1);
  await wait(2);
}

async function refreshing() {
  let count = 0;
  const timer = setTimeout(() => console.log('fired', ++count), 1);
  await wait(1);
  timer.refresh();
  await wait(1);
  clearTimeout(timer);
  timer.refresh();
  await wait(1);

  const moved = setTimeout(say('refreshed: now second'), 2);
  setTimeout(say('not refreshed: now first'), 2);
  moved.refresh();
  await wait(2);
}

async function phases() {
  await wait(1);
  setTimeout(say('timeout after the immediate'));
  setImmediate(say('immediate first, from a timer'));
  await wait(1);

  await nextTurn();
  setTimeout(say('overdue timeout first, from an immediate'), 2);
  setImmediate(say('immediate after it'));
  work(4);
  await nextTurn();

  setImmediate(() => {
    setImmediate(say('next batch'));
    process.nextTick(say('tick between immediates'));
    Promise.resolve().then(say('job between immediates'));
  });
  setImmediate(say('same batch'));
  await nextTurn();
  await nextTurn();

  let turns = 0;
  let hasFired = false;
  setTimeout(() => (hasFired = true), 3);
  while (!hasFired) turns += 1 + ((await nextTurn()) ?? 0);
  console.log('immediates do not starve a timer', turns > 0);
}

async function dueTimes() {
  setTimeout(say('set first, due first'), 6);
  work(8);
  setTimeout(say('shorter, but due later'), 1);
  await wait(1);

  const start = performance.now();
  await wait(15);
  console.log('not early', performance.now() - start >= 14);
}

async function handles() {
  const immediate = setImmediate(function (...values) {
    console.log(this === immediate, values, this.hasRef());
  }, 1, 2);
  const timeout = setTimeout(function () {
    console.log(this === timeout);
  }, '1.9');
  console.log(immediate.constructor.name, immediate.hasRef(), timeout.constructor.name, timeout.unref().hasRef(), timeout.ref().hasRef());
  await wait(1);
  try {
    setTimeout(say('never'), 1n);
  } catch (error) {
    console.log(error.name);
  }
  process.removeAllListeners('warning').once('warning', (warning) => console.log(warning.name));
  await wait(2 ** 31);
  console.log(await require('util').promisify(setImmediate)('promised'));
}

async function throwing() {
  process.on('uncaughtException', (error) => console.log('caught', error));
  let count = 0;
  await new Promise((resolve) => {
    const interval = setInterval(() => {
      if (++count === 2) resolve(clearInterval(interval));
      throw count;
    }, 1);
  });
  await nextTurn();
  setImmediate(() => {
    process.nextTick(say('tick of the one that threw'));
    throw 'immediate';
  });
  setImmediate(say('next immediate'));
  await nextTurn();
}

(async () => {
  await wait(1);
  for (const step of [clearing, refreshing, phases, dueTimes, handles, throwing]) {
    await step();
    console.log('--', step.name);
    await wait(1);
  }
  await nextTurn();
  setImmediate(say('an immediate without a ref')).unref();
  setInterval(say('an interval without a ref'), 1e6).unref();
})();
