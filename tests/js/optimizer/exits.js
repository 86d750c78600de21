// flags: --allow-natives-syntax
// Every kind of value and frame that an exit rebuilds.
function optimize(f, ...args) {
  %PrepareFunctionForOptimization(f);
  f(...args);
  f(...args);
  %OptimizeFunctionOnNextCall(f);
  f(...args);
}

// More live doubles and integers than there are registers of either kind.
const names = Array.from({ length: 40 }, (_, i) => i);
const crowded = new Function(
  'x, n, o',
  names.map((i) => `const d${i} = x * ${i + 1.5}, k${i} = (n + ${i}) | 0;`).join('') +
    `const first = ${names.map((i) => `d${i} + k${i}`).join('+')};` +
    `return [first, o.v, ${names.map((i) => `d${i}, k${i}`).join()}];`,
);
optimize(crowded, 0.25, -7, { v: 1 });
console.log(crowded(0.25, -7, { w: 0, v: 2 }).join());

class Point {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
}
function unallocated(x, o) {
  const point = new Point(x + 0.5, [x, x > 0]);
  const again = point;
  const v = o.v;
  return JSON.stringify([point, again === point, v]);
}
optimize(unallocated, 1, { v: 1 });
console.log(unallocated(1e-50, { w: 0, v: 2 }));

let factor = 2;
function change(now) {
  if (now) factor = 3;
}
%NeverOptimizeFunction(change);
const scaled = (x, now) => (change(now), x * factor);
function revokedUnderInlinedCall(x, now) {
  return scaled(x, now) + factor;
}
optimize(revokedUnderInlinedCall, 5, false);
console.log(revokedUnderInlinedCall(5, true));

function parse(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    return error.name;
  }
}
optimize(parse, '1');
console.log(parse('{'));

function bottomless(n) {
  return n < 0 ? 0 : bottomless(n + 1) + 1;
}
optimize(bottomless, -1);
for (let round = 0; round < 3; round++) {
  try {
    bottomless(0);
  } catch (error) {
    console.log(error.name);
  }
}

// A rebuilt frame still knows that `new` made it: on its own, inlined, and after a compiled loop.
const callerName = () => new Error().stack.split('\n')[2].match(/at (.*) \(/)[1];
function Sum(n) {
  this.n = n + 1;
  if (typeof n === 'string') console.log(callerName());
}
const makeSum = (n) => new Sum(n);
optimize(makeSum, 1);
makeSum('inlined');
%PrepareFunctionForOptimization(Sum);
%OptimizeFunctionOnNextCall(Sum);
Reflect.construct(Sum, [1]);
Reflect.construct(Sum, ['alone']);
function Loop() {
  for (let i = 0; i < 9; i++) if (i === 3) %OptimizeOsr();
  console.log(callerName());
}
%PrepareFunctionForOptimization(Loop);
new Loop();
