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

let notes = '';
let noteCount = 0;
let pendingEffect = null;
let hooksToSkip = 0;
let runningTasks = 0;
const seenTasks = new WeakSet();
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

function note(value) {
  if (++noteCount < 20) notes += `${show(value, new Map(), 2)} `;
  return value;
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
  return { valueOf: () => (note('valueOf'), effect(), value), toString: () => (note('toString'), effect(), `${value}`) };
}

// Calls an async function, which nothing inlines, and notes how it ends.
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

[show, note, hook, start, attempt, observe, examine].forEach(neverOptimize);
