// A task queue of fresh closures and bound methods, with composed functions and counters.
const compose = (f, g) => (x) => g(f(x));
const adder = (n) => (x) => x + n;

function counter() {
  let count = 0;
  return { next: () => ++count, current: () => count };
}

class Meter {
  total = 0;
  record(weight, value) {
    this.total = (this.total + weight * value) % 1000003;
  }
}

function run() {
  const meter = new Meter(),
    ids = counter();
  for (let batch = 0; batch < 2500; batch++) {
    const tasks = [];
    for (let i = 0; i < 60; i++) {
      const adjust = compose(adder(i), (x) => x & 1023);
      const record = meter.record.bind(meter, i & 7);
      tasks.push(() => record(adjust(ids.next())), record);
    }
    for (const task of tasks) task.call(undefined, batch);
  }
  return meter.total + ':' + ids.current();
}
