// flags: --allow-natives-syntax
// Each function is warmed on one kind of input, optimized, and then given the kind that a lost check would get wrong.
function optimized(subject, warm) {
  %PrepareFunctionForOptimization(subject);
  for (let round = 0; round < 20; round++) warm(round);
  %OptimizeFunctionOnNextCall(subject);
  warm(0);
  return subject;
}

// A field that has never been overwritten may be deleted and added again by a call.
function meddle(object, value) {
  if (value === undefined) return;
  delete object.last;
  object.last = value;
}
%NeverOptimizeFunction(meddle);
function readTwice(object, value) {
  const before = object.last;
  meddle(object, value);
  return before + object.last;
}
const withLast = (last) => Object.assign({ first: 1 }, { last });
console.log(optimized(readTwice, (n) => readTwice(withLast(n)))(withLast(1), 10));

// A hole in a spread list is read through the prototypes.
const joined = (a, b, c) => [a, b, c].join("|");
function spreadHole(x) {
  return joined(...[x, , x]) + " " + joined.apply(null, [x, , x]);
}
console.log(optimized(spreadHole, () => spreadHole("a"))("b"));

// A getter for an index past the end may change the list too.
const add = (a, b) => a + (b === undefined ? 100 : b);
const at = (list, index) => list[index];
const forward = (index, ...rest) => (at(rest, index) ?? 0) + add(...rest);
const viaRest = (index) => forward(index, 1, 2);
optimized(viaRest, (n) => viaRest(n & 3));
Object.defineProperty(Array.prototype, 7, { get() { return this.pop(); }, configurable: true });
console.log(viaRest(7));
delete Array.prototype[7];

// One of two new closures, whose contexts differ in depth, meets a site that has only seen the deep one.
const deep = (a) => (b) => (c) => () => a + b + c;
const callIf = (wanted, callee) => (wanted ? callee() : 0);
const deepOnes = [deep(1)(2)(3), deep(4)(5)(6)];
function eitherClosure(flag, wanted, rounds) {
  const callee = flag ? () => rounds : () => flag;
  let sum = 0;
  for (let i = 0; i < rounds; i++) sum += callIf(wanted, callee);
  return sum;
}
for (let n = 0; n < 40; n++) callIf(true, deepOnes[n & 1]);
optimized(eitherClosure, (n) => eitherClosure(n & 1, false, 3));
console.log(eitherClosure(1, false, 3), eitherClosure(1, true, 3));

// A new, empty array has room to spare, but no first element.
const firstIf = (wanted, list) => (wanted ? list[0] + 1 : 0);
const ofEmpty = (wanted) => firstIf(wanted, new Array());
for (let n = 0; n < 40; n++) firstIf(true, [n]);
console.log(optimized(ofEmpty, () => ofEmpty(false))(true));

// No way into an array of doubles lets a NaN with the hole's bits stay the hole.
const odd = new Float64Array(1);
function storeOdd(list, one) {
  list[0] = odd[0] * one;
  list[1] = -(-odd[0]);
  list[2] = odd[0] * (odd[0] < 0.5 ? -1 : 1);
  list.push(odd[0]);
  return [list, [odd[0], 1.5]].map((made) => Object.keys(made).length).join();
}
odd[0] = 0.5;
optimized(storeOdd, () => storeOdd([1.5, 2.5, 3.5], 1));
new Uint32Array(odd.buffer).fill(0xfff7ffff);
console.log(storeOdd([1.5, 2.5, 3.5], 1));
