// Timers, immediates and standard input, and the phases in which the event loop takes them.

const { requireType } = require('errors');
const queue = require('timer_queue');

const MAX_DELAY = 2 ** 31 - 1;

// Only those whose number the program has asked for.
const timersById = new Map();
let lastId = 0;
let immediates = new Set();
// How many of each are waiting and keep the loop alive.
const keepingAlive = { timers: 0, immediates: 0 };

// `due` is when the timer may run, and `order` its place among the others: see Clock::apparent.
function schedule(timer, order = native.apparentTime() + timer.delay, due = native.peekTime() + timer.delay) {
  unschedule(timer);
  timer.order = order;
  timer.due = due;
  queue.add(timer);
  keepingAlive.timers += timer.hasRef;
}

function unschedule(timer) {
  if (!timer.list) return;
  queue.remove(timer);
  keepingAlive.timers -= timer.hasRef;
}

function cancel(timer) {
  unschedule(timer);
  timersById.delete(timer.id);
  timer.callback = timer.values = null;
}

function fire(timer) {
  unschedule(timer);
  // An interval counts from the start of its callback.
  const nextOrder = timer.repeats ? native.apparentTime() + timer.delay : 0;
  const nextDue = timer.repeats ? native.peekTime() + timer.delay : 0;
  timer.isRunning = true;
  try {
    Reflect.apply(timer.callback, timer.handle, timer.values);
  } finally {
    timer.isRunning = false;
    if (timer.repeats && timer.callback) schedule(timer, nextOrder, nextDue);
    if (!timer.list) timersById.delete(timer.id);
  }
}

function toDelay(given) {
  const delay = given * 1;
  if (delay > MAX_DELAY) {
    const message = `${delay} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1.`;
    require('warnings').emitWarning(message, 'TimeoutOverflowWarning');
  }
  return delay >= 1 && delay <= MAX_DELAY ? Math.trunc(delay) : 1;
}

let timerOf;

class Timeout {
  #timer;

  constructor(callback, delay, values, repeats) {
    this.#timer = {
      handle: this,
      id: ++lastId,
      callback: requireType('callback', 'function', callback), // null once it is cleared
      values,
      delay: toDelay(delay),
      repeats,
      hasRef: true,
      isRunning: false,
      list: null,
      previous: null,
      next: null,
    };
    schedule(this.#timer);
  }

  #setRef(hasRef) {
    if (this.#timer.list) keepingAlive.timers += hasRef - this.#timer.hasRef;
    this.#timer.hasRef = hasRef;
    return this;
  }

  refresh() {
    if (this.#timer.callback) schedule(this.#timer);
    return this;
  }

  close() {
    cancel(this.#timer);
    return this;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  hasRef() {
    return this.#timer.hasRef;
  }

  [Symbol.toPrimitive]() {
    const timer = this.#timer;
    if (timer.list || timer.isRunning) timersById.set(timer.id, timer);
    return timer.id;
  }

  static {
    timerOf = (value) => {
      if (typeof value === 'number' || typeof value === 'string') return timersById.get(Number(value));
      return Object(value) === value && #timer in value ? value.#timer : undefined;
    };
  }
}

let takeImmediate;

class Immediate {
  #run;
  #batch = immediates; // null once it has run or is cleared
  #hasRef = false;

  constructor(callback, values) {
    requireType('callback', 'function', callback);
    this.#run = () => Reflect.apply(callback, this, values);
    immediates.add(this.ref());
  }

  #setRef(hasRef) {
    if (!this.#batch) return this;
    keepingAlive.immediates += hasRef - this.#hasRef;
    this.#hasRef = hasRef;
    return this;
  }

  ref() {
    return this.#setRef(true);
  }

  unref() {
    return this.#setRef(false);
  }

  hasRef() {
    return this.#hasRef;
  }

  static {
    takeImmediate = (value) => {
      if (Object(value) !== value || !(#run in value)) return null;
      const run = value.#setRef(false).#run;
      value.#batch?.delete(value);
      value.#batch = value.#run = null;
      return run;
    };
  }
}

// After a task that threw, node runs the next of the same phase before any tick. This stands in if there is none.
let hasThrown = false;
const doNothing = () => {};

function* dueTimers() {
  const now = native.elapsed();
  while (queue.earliest()?.due <= now) {
    const { list } = queue.earliest();
    while (list.first?.due <= now) yield () => fire(list.first);
  }
  if (hasThrown) yield doNothing;
}

function* waitingImmediates() {
  const batch = immediates;
  immediates = new Set();
  for (const immediate of batch) yield takeImmediate(immediate);
  if (hasThrown) yield doNothing;
}

// Set by standard_input.js.
let input = null;

const isAlive = () => keepingAlive.timers + keepingAlive.immediates > 0 || input?.keepsAlive();

// False while the REPL waits for keys: then the loop takes one turn at a time.
let mayWait = true;

function* dueTasks() {
  for (const signal of native.takeSignals()) {
    yield () => require('signals').deliver(signal);
    if (hasThrown) yield doNothing;
  }
  if (immediates.size > 0) yield* waitingImmediates();
  yield* dueTimers();
}

// The tasks in the order of node's phases. Each is run as soon as it is given, and then the ticks and jobs that it adds.
function* tasks(followsModule) {
  // Node runs a module from within its loop, just before the immediates.
  if (!followsModule) {
    // Whether a script's `setTimeout(f)` precedes its `setImmediate(g)` is a race in node, which the timer mostly wins.
    native.sleepUntil(queue.firstWithDelay(1)?.list.last.due ?? 0);
    yield* dueTimers();
  }
  do {
    if (!mayWait) return;
    if (keepingAlive.immediates === 0 && isAlive())
      native.sleepUntil(queue.earliest()?.due ?? Infinity, input?.isWanted());
    if (input?.isWanted() && native.hasInput()) {
      yield input.take;
      if (hasThrown) yield doNothing;
    }
    yield* dueTasks();
  } while (isAlive());
}

let running = null;

const timeToNextTask = () => (immediates.size > 0 ? 0 : (queue.earliest()?.due ?? Infinity) - native.peekTime());

// Waits for the next task and runs it. False if none is left; unless `waits`, the time until one is due.
function runNextTask(followsModule, waits) {
  mayWait = waits;
  let task = running?.next().value;
  if (!task && (mayWait || !running)) {
    running = !mayWait ? dueTasks() : isAlive() ? tasks(followsModule) : null;
    task = running?.next().value;
  }
  if (!task) {
    running = null;
    return mayWait ? false : timeToNextTask();
  }
  hasThrown = true;
  task();
  hasThrown = false;
  return true;
}

native.setTaskRunner(runNextTask);

function clearTimeout(value) {
  const timer = timerOf(value);
  if (timer) cancel(timer);
}

return { Immediate, Timeout, clearTimeout, setInputReader: (reader) => (input = reader), takeImmediate };
