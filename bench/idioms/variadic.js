// An event emitter and helpers that pass arguments on by rest, spread, apply and arguments.
class Emitter {
  listeners = [];
  on(listener) {
    this.listeners.push(listener);
  }
  emit(...args) {
    for (const listener of this.listeners) listener(...args);
  }
}

function sum() {
  let total = 0;
  for (let i = 0; i < arguments.length; i++) total += arguments[i];
  return total;
}

const spanOf = (...values) => Math.max(...values) - Math.min(...values);
const partial =
  (f, ...fixed) =>
  (...rest) =>
    f(...fixed, ...rest);

function run() {
  const emitter = new Emitter(),
    sumWithBase = partial(sum, 1, 2);
  let total = 0,
    spans = 0,
    heads = 0;
  emitter.on(function () {
    total += sumWithBase.apply(this, arguments);
  });
  emitter.on((...values) => {
    spans += spanOf(...values);
  });
  emitter.on((head, ...tail) => {
    heads += head * tail.length;
  });
  for (let i = 0; i < 80000; i++) {
    emitter.emit(i & 255, 7);
    emitter.emit(i & 15, i % 100, 3, i & 63);
  }
  return `${total}:${spans}:${heads}`;
}
