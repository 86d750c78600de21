// DEFINE: %{seafan} = seafan --load-pass=%build/tests/lit/hooks.so --predictable --allow-natives-syntax --verify-ir
// DEFINE: %{watch} = %{seafan} --plugin-option=watch=1

function optimized(f, ...inputs) {
  for (const input of inputs) f(input);
  %OptimizeFunctionOnNextCall(f);
  return f(inputs[0]);
}

const parts = {
  // RUN: %{watch} %s events | FileCheck %s --check-prefix=EVENTS
  events() {
    const read = (point) => point.x;
    const outer = (point) => read(point);
    optimized(outer, { x: 1 }, { x: 2 });
    // EVENTS:      compiled top function outer: shapes=1
    // EVENTS-NEXT: lost top function outer: wrong map in read, line [[@LINE-4]]
    outer({ y: 1, x: 2 });
    const uses_pi = () => pi;
    globalThis.pi = 3;
    optimized(uses_pi, 0, 0);
    // EVENTS:      invalidated top function uses_pi: {{.+}}
    globalThis.pi = 4;
    // EVENTS-NEXT: finished
    process.exit(0);
  },

  // RUN: %{watch} --plugin-option=mode=policy --llvm-budget=1000 --remarks=hooks %s policy 2>&1 \
  // RUN:   | FileCheck %s --check-prefix=POLICY --implicit-check-not=compiled
  policy() {
    // POLICY: hooks.js:[[@LINE+1]]:{{[0-9]+}}: done: 2 shapes after 1 ticks [hooks]
    const eager = (point) => point.x;
    const stays_fast = (n) => n + 1;
    const never = (n) => n + 1;
    const points = [{ x: 1 }, { y: 1, x: 2 }];
    // POLICY: compiled top function eager
    for (let i = 0; i < 100000; i++) eager(points[i & 1]);
    // POLICY: compiled {{fast|top}} function stays_fast
    for (let i = 0; i < 200000; i++) stays_fast(i) + never(i);
  },

  // RUN: %{watch} --plugin-option=mode=lie %s lies | FileCheck %s --check-prefix=LIES
  lies() {
    const next = (point) => point.x + 1;
    optimized(next, { x: 1 }, { x: 2, y: 1 });
    // LIES:      compiled top function next: shapes=1 Float64Add
    // LIES-NEXT: lost top function next: wrong map
    // LIES-NEXT: 3
    console.log(next({ x: 2, y: 1 }));
    const calls = (f) => f();
    // LIES-NEXT: compiled top function calls: JSCall
    optimized(calls, Math.random, Math.random);
  },

  // RUN: for backend in graph fast llvm; do %{watch} --plugin-option=mode=continue --backend=$backend %s continuations \
  // RUN:   | FileCheck %s --check-prefix=GOES-ON || exit 1; done
  continuations() {
    function nest(rows) {
      let total = 0;
      for (let i = 0; i < rows.length; i++) {
        for (let j = 0; j < 2; j++) total += rows[i][j];
      }
      return new Error(total).stack;
    }
    optimized(nest, [[1, 2]], [[3, 4]]);
    // GOES-ON:      compiled top continuation nest
    // GOES-ON-NEXT: left top function nest: overflow
    // GOES-ON:      Error: 2147483657
    // GOES-ON-NEXT:   at nest
    // GOES-ON-NEXT:   at {{.*}}continuations
    // GOES-ON:      kept true
    console.log(nest([[2147483647, 1], [4, 5]]));
    console.log('kept', %ActiveTierIsTurbofan(nest));
    const discarded = (n) => n + 1;
    optimized(discarded, 1, 2);
    // GOES-ON: invalidated top function discarded
    // GOES-ON: 1.5
    console.log(discarded(0.5));
  },
};
parts[process.argv[2]]();

// RUN: %{seafan} --list-passes | FileCheck %s --check-prefix=LIST
// LIST:      For --plugin-option:
// LIST-NEXT: mode=none policy, lie, scramble or continue
// Hooks alone leave the pipelines as they are.
// RUN: diff <(%{watch} --list-passes | grep 'fast back end:') <(seafan --verify-ir --list-passes | grep 'fast back end:')
// RUN: for option in wacth=1 watch=yes watch; do not %{seafan} --plugin-option=$option %s 2>&1; done | FileCheck %s --check-prefix=USAGE
// USAGE: --plugin-option: the loaded plugins have no option 'wacth'; they have mode, watch
// USAGE: --plugin-option: watch needs a whole number, not 'yes'
// USAGE: --plugin-option needs NAME=VALUE, not 'watch'
