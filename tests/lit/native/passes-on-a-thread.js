// The passes after inlining run on a back end's thread. A compilation that runs out of work there is reported as it is elsewhere.
//
// DEFINE: %{run} = seafan --allow-natives-syntax --backend=fast --trace-opt
// RUN: %{run} --explain=json %s | FileCheck %s
// CHECK: made code for <JSFunction hot>
// CHECK: sum 7
// CHECK-DAG: "speculate-operators"
// CHECK-DAG: "unbox-frame-states"
//
// The budgets run out at each stage in turn.
// RUN: for work in 10 100 200 400 800 1600 3200; do %{run} --max-compile-work=$work %s | FileCheck %s --check-prefix=ENDS || exit 1; done
// ENDS: {{made code|disabled optimization}} for <JSFunction hot>
// ENDS: sum 7

const IS_COMPILING = 1 << 10;
function hot(points) {
  return points[0].x + points[1].x;
}
function warm() {
  const points = [{ x: 3 }, { x: 4 }];
  // It is compiled in the first round, if its compilation is not abandoned at once.
  for (let i = 0; i < 2e4 || %GetOptimizationStatus(hot) & IS_COMPILING; i++) hot(points);
  return hot(points);
}
%NeverOptimizeFunction(warm);
console.log('sum', warm());
