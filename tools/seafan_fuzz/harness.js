// Starts every generated program. It is plain JavaScript to an engine that has no natives.

function native(call) {
  try {
    return new Function('f', `return %${call}(f)`);
  } catch {
    return () => false;
  }
}
const optimize = native('OptimizeFunctionOnNextCall');
const neverOptimize = native('NeverOptimizeFunction');
const isOptimized = native('ActiveTierIsTurbofan');

const LITTER = Array.from({ length: 24 }, () => 1 + Number.EPSILON);

let notes = '';
let noteCount = 0;
let pendingEffect = null;
let hooksToSkip = 0;
let runningTasks = 0;
const seenTasks = new WeakSet();
let randomState = 1;
let huge = null;
let lastCheck = Promise.resolve();

// Runs no code of the program's, and is blind to what it may have done to the prototypes.
// What stands between « and » is compared among Seafan's tiers, but not with Node.
function show(value, seen, depth) {
  if (typeof value === 'string') return value.length > 300 ? `string of ${value.length}` : JSON.stringify(value);
  if (typeof value === 'function') return 'function';
  if (typeof value === 'bigint') return `${BigInt.asIntN(64, value)}n`;
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (value instanceof Error) return `${value.name}«${JSON.stringify(value.stack)}»`;
  if (value === globalThis) return 'global';
  if (seen.has(value)) return `#${seen.get(value)}`;
  if (depth > 4) return '...';
  seen.set(value, seen.size);
  if (ArrayBuffer.isView(value)) return showView(value);
  let text = '';
  if (value instanceof Map || value instanceof Set) {
    value.forEach((item, key) => (text += `${show(key, seen, depth + 1)}=>${show(item, seen, depth + 1)} `));
  }
  const keys = Object.getOwnPropertyNames(value);
  for (let i = 0; i < keys.length; i++) {
    const property = Object.getOwnPropertyDescriptor(value, keys[i]);
    text += `${keys[i] === `${i}` ? '' : `${keys[i]}:`}${show(property.value, seen, depth + 1)} `;
  }
  return `{${text}}`;
}

function showView(view) {
  if (view.length > 64) return `view of ${view.length}`;
  let text = '';
  for (let i = 0; i < view.length; i++) text += Object.is(view[i], -0) ? '-0 ' : `${view[i]} `;
  return `{${text}}`;
}

function note(value) {
  if (++noteCount < 20) notes += `${show(value, new Map(), 2)} `;
  return value;
}

// The last digits of a Math function are Seafan's own, but the same in every tier.
function noteDigits(numbers) {
  const doubles = new Float64Array(numbers);
  const words = new Int32Array(doubles.buffer);
  let hash = 0;
  for (let i = 0; i < doubles.length; i++) {
    hash = (hash * 31 + (doubles[i] === doubles[i] ? words[2 * i] + 7 * words[2 * i + 1] : 1)) | 0;
  }
  notes += `«${hash}»`;
}

// Doubles of either sign that use all their digits, and are new in each call.
function samples(Type, length) {
  const list = Type === Array ? [0.5] : new Type(length);
  for (let i = 0; i < length; i++) {
    randomState = (randomState * 48271) % 2147483647;
    list[i] = (randomState / 1073741827 - 1) * (i & 1 ? 1 : 23);
  }
  return list;
}

function plantBits(view, index, high, low) {
  if (view instanceof Float64Array) new Uint32Array(view.buffer).set([low, high], 2 * index);
  else view[index] = new Float64Array(new Uint32Array([low, high]).buffer)[0];
}

// Puts what looks like wild pointers behind a new value, so that a read beyond its end crashes.
function littered(value) {
  LITTER.slice();
  return value;
}

// Nothing writes to it, so it takes no memory.
function hugeBuffer() {
  return (huge ??= new ArrayBuffer(1 << 27));
}

// Reading one of these names changes a list.
for (const [name, change] of Object.entries({
  popped: (list) => list.length--,
  shifted: (list) => [].shift.call(list),
  grown: (list) => (list[list.length++] = 7),
  bumped: (list) => (list[0] += 0.5),
})) {
  const get = function () {
    return this.length > 0 && this.length < 12 ? change(this) : 0;
  };
  Object.defineProperty(Object.prototype, name, { get, set: get });
}

// A call that does nothing, until `later` has given it an effect to have in the middle of optimized code.
function hook() {
  if (pendingEffect === null || hooksToSkip-- > 0) return 1;
  const effect = pendingEffect;
  pendingEffect = null;
  effect();
  return 1;
}

function later(skipped, effect) {
  hooksToSkip = skipped;
  pendingEffect = effect;
}

function sneak(value, effect) {
  return {
    valueOf: () => (note('valueOf'), effect(), value),
    toString: () => (note('toString'), effect(), `${value}`),
  };
}

// Calls an async function from code that is never optimized, and notes how it ends.
function start(task, a, b) {
  if (seenTasks.has(task)) optimize(task);
  seenTasks.add(task);
  const finish = (result) => void (runningTasks--, note(result));
  task(a, b).then(finish, finish);
  runningTasks++;
}

// Shows a function more shapes than its inline caches hold.
function train(reader, key) {
  for (const other of 'abcdef') attempt(reader, () => [{ [other]: 0, [key]: 1 }, [1, 2, 3]]);
}

function trainOnLists(reader) {
  const lists = [[1], [1.5], ['a'], new Uint8Array(1), new Int32Array(1), new Float64Array(1), { 0: 1 }];
  for (const list of lists) attempt(reader, () => [list, 0]);
}

// Gives a helper feedback of its own, before the subject calls it.
function rehearse(helper, ...inputs) {
  for (let i = 0; i < 4; i++) attempt(helper, inputs[i % inputs.length]);
}

function attempt(subject, makeInputs, surprise) {
  let inputs;
  try {
    inputs = makeInputs();
    if (surprise) inputs = Reflect.apply(surprise, undefined, inputs);
    return [Reflect.apply(subject, undefined, inputs), inputs];
  } catch (error) {
    return [{ thrown: error }, inputs];
  }
}

// Describes one call, and the async functions that it started.
async function observe(subject, state, makeInputs, surprise) {
  notes = '';
  noteCount = 0;
  const outcome = attempt(subject, makeInputs, surprise);
  while (runningTasks > 0) await null;
  pendingEffect = null;
  return `${show([outcome, state()], new Map(), 0)} ${notes}\n`;
}

// Warms the subject up, lets each surprise meet optimized code, and then runs it all in code that has seen it all.
async function examine(name, subject, state, tame, surprises) {
  let lines = '';
  randomState = name + 1;
  let wasOptimized = surprises.length > 0;
  for (let i = 0; i < 2 * tame.length; i++) lines += await observe(subject, state, tame[i % tame.length]);
  for (let i = 0; i < surprises.length; i++) {
    for (let j = 0; j < 2; j++) {
      optimize(subject);
      lines += await observe(subject, state, tame[(i + j) % tame.length]);
    }
    if (i === 0) wasOptimized = isOptimized(subject);
    lines += await observe(subject, state, tame[i % tame.length], surprises[i]);
  }
  optimize(subject);
  for (let i = 0; i < surprises.length; i++) {
    lines += await observe(subject, state, tame[(i + 1) % tame.length], surprises[i]);
  }
  console.log(`${lines}end of ${name}${wasOptimized ? ' optimized' : ''}`);
}

// The programs of a file take turns.
function check(name, subject, state, tame, surprises) {
  lastCheck = lastCheck.then(() => examine(name, subject, state, tame, surprises));
}

[show, showView, note, noteDigits, samples, littered, hook, start, attempt, observe, examine].forEach(neverOptimize);
