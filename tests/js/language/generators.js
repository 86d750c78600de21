// Generators: resumption in loops and in try blocks, delegation and closing.
const show = (value) => console.log(JSON.stringify(value));

function* grid(size) {
  for (let row = 0; row < size; row++) for (const column of [0, 1]) yield () => row * 2 + column;
}
show([...grid(3)].map((cell) => cell()));

function* guarded() {
  try {
    show(1 + (yield 'first'));
    yield 'second';
  } catch (error) {
    yield `caught ${error}`;
  } finally {
    yield 'cleanup';
  }
}
for (const method of ['next', 'throw', 'return']) {
  const generator = guarded();
  show([generator.next(), generator[method](2), generator.next(), generator.next(), generator.next()]);
}
show([guarded().return(7), guarded().next()]);

function* outer() {
  show(yield* (function* () { return (yield 1) * 2; })());
  yield* 'ab';
}
const delegating = outer();
show([delegating.next(), delegating.next(21), delegating.next(), delegating.next()]);

function* endless() {
  try {
    for (;;) yield 0;
  } finally {
    show('closed');
  }
}
for (const value of endless()) break;
const [only] = endless();

const running = (function* () { running.next(); })();
try {
  running.next();
} catch (error) {
  show([error.message, running.next()]);
}
