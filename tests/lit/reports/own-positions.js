// Whatever allocates is placed at its own text, not at the condition, operand or statement before it.
// RUN: seafan --allow-natives-syntax --count-ops %s | sed -n 's/.* [A-Z].* at .*own-positions.js:/at /p' | sort -uV \
// RUN:   | FileCheck %s

function keep() {}
%NeverOptimizeFunction(keep);

// prettier-ignore
function make(flag, missing, defaulted =
  { defaulted: 1 }) { // CHECK: at [[#@LINE]]:3
  keep(defaulted, flag.value
    ? { width: 1 } // CHECK: at [[#@LINE]]:7
    : { height: 1, width: 1 }); // CHECK: at [[#@LINE]]:7
  keep(flag.missing ||
    [flag, flag]); // CHECK: at [[#@LINE]]:5
  keep(flag.missing ??
    {}); // CHECK: at [[#@LINE]]:5
  keep(flag &&
    /pattern/); // CHECK: at [[#@LINE]]:5
  const { absent =
    [] } = flag; // CHECK: at [[#@LINE]]:5
  keep(absent, flag.value,
    () => 1); // CHECK: at [[#@LINE]]:5
  keep(
    { // CHECK: at [[#@LINE]]:5
      inner:
        [1, 2], // CHECK: at [[#@LINE]]:9
      last: keep(),
    });
}
for (let i = 0; i < 9; i++) {
  if (i === 6) %OptimizeFunctionOnNextCall(make);
  make({ value: i % 2 });
}
