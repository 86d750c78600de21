// flags: --allow-natives-syntax
// Generators and async functions that are inlined into their callers, and then meet what the code did not expect.
function attempt(f, input) {
  try {
    return JSON.stringify(f(input));
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

function check(f, tame, ...surprises) {
  %PrepareFunctionForOptimization(f);
  const results = [];
  for (const surprise of [...surprises, ...surprises]) {
    for (let i = 0; i < 3; i++) f(tame);
    %OptimizeFunctionOnNextCall(f);
    results.push(attempt(f, tame), attempt(f, surprise));
  }
  console.log(f.name, results.join(' '));
}

const log = [];
function* multiples(step) {
  try {
    for (let i = 0; i < 4; i++) {
      if (step === 'throw' && i === 2) throw new RangeError('midway');
      yield i * step;
    }
    return 'end';
  } finally {
    if (step === 100) log.push('closed');
  }
}

// An exit has to make the generator, in the middle of its function or between two resumptions.
check(function sum(step) {
  let total = 0;
  for (const n of multiples(step)) {
    if (n === 200) break;
    total += n;
  }
  return [total, log.length];
}, 1, 0.5, 2 ** 30, 100, 'throw');

check(function byHand(step) {
  const steps = multiples(step), seen = [];
  try {
    for (let i = 0; i < 6; i++) seen.push(steps.next());
  } catch {
    seen.push('caught', steps.next());
  }
  return seen.slice(2);
}, 1, 'throw');

let running;
function* reenters(again) {
  yield 1;
  if (again) running.next();
  yield 2;
}
check(function reentry(again) {
  running = reenters(again);
  let total = 0;
  for (let i = 0; i < 2; i++) total += running.next().value;
  return total;
}, false, true);

// The inner iterator's result is passed on as it is, with its `value` unread, by `next` and by `throw`.
const own = { done: false, get value() { return log.push('read'); } };
const inner = { [Symbol.iterator]: () => inner, next: () => own, throw: () => own };
function* mayDelegate(delegates) {
  yield 1;
  if (delegates) yield* inner;
  yield 2;
}
check(function delegation(delegates) {
  const before = log.length, steps = mayDelegate(delegates);
  steps.next();
  return [steps.next() === own, delegates && steps.throw(0) === own, log.length - before];
}, false, true);

// Two suspensions keep different things in one register, and have contexts of different depths.
function* scopes(n) {
  {
    const point = { x: n };
    yield point.x;
  }
  if (n > 5) {
    let a = n;
    const outer = () => a++;
    {
      let b = a;
      const both = () => a + b++;
      yield both();
      yield both() + outer();
    }
  }
}
check(function contexts(n) {
  let total = 0;
  for (const x of scopes(n)) total += x;
  return total;
}, 1, 9);

const { next } = multiples.prototype;
const inputs = { plain: () => multiples(1), other: () => scopes(7) };
check(function foreign(kind) {
  return next.call(inputs[kind]());
}, 'plain', 'other');

function* swapped() {
  yield 1;
}
const replacements = {
  prototype: () => (swapped.prototype = Object.create(swapped.prototype, { mark: { value: 'new' } })),
  iterator: () => (swapped.prototype[Symbol.iterator] = () => [7, 8].values()),
};
check(function changes(what) {
  replacements[what]?.();
  const steps = swapped(), seen = [steps.mark];
  for (const x of steps) seen.push(x);
  return seen;
}, '', 'prototype', 'iterator');

async function cached(key) {
  if (key === 'throw') throw new RangeError('rejected');
  return key === 'slow' ? await key : key;
}
const settled = [];
check(function tasks(key) {
  const promise = cached(key);
  if (key !== 1) promise.then((value) => settled.push(value), (error) => settled.push(error.message));
  return promise instanceof Promise;
}, 1, 'slow', 'throw', Promise.resolve('adopted'));
setTimeout(() => console.log(settled.join()));
