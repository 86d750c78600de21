// RUN: seafan --allow-natives-syntax --print-ir --trace-turbo-filter=last %s | FileCheck %s --implicit-check-not=JSGetNamed

// One new shape fails the same inlined guess in four functions. That is one failure, so the load is not given up.
// CHECK: graph @last
// CHECK: CheckShape
const read = (o) => o.x;
function optimize(f) {
  %PrepareFunctionForOptimization(f);
  f({ x: 1 });
  %OptimizeFunctionOnNextCall(f);
  f({ x: 1 });
}
const callers = [(o) => read(o), (o) => read(o), (o) => read(o), (o) => read(o)];
callers.forEach(optimize);
const other = { y: 0, x: 1 };
for (const caller of callers) caller(other);
optimize(function last(o) {
  return read(o);
});
