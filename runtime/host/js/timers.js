// setTimeout, setInterval and setImmediate, and the queue from which the event loop takes them.

const { requireType } = require('errors');

const MAX_DELAY = 2 ** 31 - 1;
// Timers are ordered as if code took no time, unless it took longer than this. So the order of short timers does not
// depend on the tier or the machine. None fires before its delay has really passed.
const MAX_DRIFT = 20;

// A binary heap of { timer, order, sequence, due }. An entry is stale once its timer names another.
const queue = [];
const timersById = new Map();
let sequence = 0;
let loopTime = 0;
let hasStarted = false;
let keepingAlive = 0;

const precedes = (a, b) => (a.order - b.order || a.sequence - b.sequence) < 0;

function insert(entry) {
  let at = queue.length;
  for (; at > 0 && precedes(entry, queue[(at - 1) >> 1]); at = (at - 1) >> 1) queue[at] = queue[(at - 1) >> 1];
  queue[at] = entry;
}

function takeFirst() {
  const first = queue[0];
  const last = queue.pop();
  let at = 0;
  for (let child = 1; child < queue.length; child = 2 * at + 1) {
    if (child + 1 < queue.length && precedes(queue[child + 1], queue[child])) child++;
    if (!precedes(queue[child], last)) break;
    queue[at] = queue[child];
    at = child;
  }
  if (queue.length > 0) queue[at] = last;
  return first;
}

let fire;

class Timeout {
  #run;
  #delay;
  #repeats;
  #id = ++sequence;
  #entry = null;
  #hasRef = true;

  // A delay of 0 makes an immediate.
  constructor(callback, values, delay, repeats) {
    requireType('callback', 'function', callback);
    this.#run = () => callback.apply(this, values);
    this.#delay = delay;
    this.#repeats = repeats;
    this.refresh();
  }

  #update(entry, hasRef) {
    keepingAlive += (entry !== null && hasRef) - (this.#entry !== null && this.#hasRef);
    this.#entry = entry;
    this.#hasRef = hasRef;
    return this;
  }

  refresh() {
    const now = native.elapsed();
    if (now - loopTime > MAX_DRIFT) loopTime = Math.floor(now);
    // As in node, an immediate comes before a timer of 1 ms, except when the main script starts both.
    const order = loopTime + (this.#delay || (hasStarted ? 0.5 : 1.5));
    const entry = { timer: this, order, sequence: ++sequence, due: now + this.#delay };
    insert(entry);
    return this.#update(entry, this.#hasRef);
  }

  close() {
    timersById.delete(this.#id);
    return this.#update(null, this.#hasRef);
  }

  ref() {
    return this.#update(this.#entry, true);
  }

  unref() {
    return this.#update(this.#entry, false);
  }

  hasRef() {
    return this.#hasRef;
  }

  [Symbol.toPrimitive]() {
    if (this.#entry) timersById.set(this.#id, this);
    return this.#id;
  }

  static {
    fire = (entry) => {
      const { timer } = entry;
      if (timer.#entry !== entry) return false;
      native.sleepUntil(entry.due);
      loopTime = Math.max(loopTime, Math.floor(entry.order));
      if (timer.#repeats) timer.refresh();
      else timer.close();
      timer.#run();
      return true;
    };
  }
}

// Waits for the next timer and runs it. False if none is left.
function runNextTimer() {
  hasStarted = true;
  while (keepingAlive > 0) if (fire(takeFirst())) return true;
  return false;
}

const toDelay = (delay) => (delay >= 1 && delay <= MAX_DELAY ? Math.trunc(delay) : 1);

function clear(timer) {
  (timer instanceof Timeout ? timer : timersById.get(Number(timer)))?.close();
}

native.setTimerRunner(runNextTimer);

return {
  setTimeout: (callback, delay, ...values) => new Timeout(callback, values, toDelay(delay), false),
  setInterval: (callback, delay, ...values) => new Timeout(callback, values, toDelay(delay), true),
  setImmediate: (callback, ...values) => new Timeout(callback, values, 0, false),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};
