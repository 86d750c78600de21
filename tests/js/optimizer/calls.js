// Calls between optimized functions, with fewer and more arguments than parameters or registers.
const callees = [
  () => 'none',
  (a) => `${a}`,
  (a, b, c) => `${a} ${b} ${c}`,
  (a, b, c, d, e, f) => `${a} ${b} ${c} ${d} ${e} ${f}`,
  (a, b, c, d, e, f, g, h) => `${a} ${f} ${g} ${h}`,
  (...rest) => rest.join(),
  function () {
    return arguments.length;
  },
  Math.max,
  ((a, b) => `${a} ${b}`).bind(null, 'bound'),
];
const callers = [(f) => f(), (f) => f(1, 2), (f) => f(1, 2, 3, 4, 5, 6), (f) => f(1, 2, 3, 4, 5, 6, 7)];
function everyCall() {
  return callers.map((caller) => callees.map(caller).join('|')).join('\n');
}
for (let i = 0; i < 6000; i++) everyCall();
console.log(everyCall());

class NeedsNew {
  constructor(x) {
    this.x = x;
  }
}
for (let i = 0; i < 200000; i++) Reflect.construct(NeedsNew, [i]);
for (const bad of [NeedsNew, 5, {}]) {
  try {
    callers[1](bad);
  } catch (error) {
    console.log(error.message);
  }
}
