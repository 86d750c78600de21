// flags: --allow-natives-syntax
// modes: default
// Each speculation holds while its feedback does, and gives way to the interpreter when it breaks.
function optimize(f, ...args) {
  %PrepareFunctionForOptimization(f);
  f(...args); f(...args);
  %OptimizeFunctionOnNextCall(f);
  return f(...args);
}
function report(label, f, result) {
  console.log(label + ": " + result + (%ActiveTierIsTurbofan(f) ? " optimized" : " interpreted"));
}

function add(a, b) { return a + b; }
report("integers", add, optimize(add, 1, 2));
report("other integers", add, add(30, 40));
report("overflow", add, add(2147483647, 1));
report("relearned", add, optimize(add, 2147483647, 2));
report("fractions", add, add(0.5, 0.25));
report("strings", add, add("a", "b"));

function depthOf(buoy) { return buoy.depth; }
report("one shape", depthOf, optimize(depthOf, { depth: 1 }));
report("another shape", depthOf, depthOf({ lat: 0, depth: 2 }));
report("two shapes", depthOf, optimize(depthOf, { depth: 3 }));
report("the other still", depthOf, depthOf({ lat: 0, depth: 4 }));

function at(array, i) { return array[i]; }
report("in bounds", at, optimize(at, [1, 2, 3], 1));
report("out of bounds", at, at([1, 2, 3], 7));

class Hull { knots() { return 10; } }
function speed(hull) { return hull.knots(); }
const hull = new Hull();
report("method", speed, optimize(speed, hull));
Hull.prototype.knots = () => 20;
report("method replaced", speed, speed(hull));
