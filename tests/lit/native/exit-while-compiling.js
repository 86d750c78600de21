// However a program ends while LLVM is at work on its thread, the output is whole and the exit code is right.
//
// REQUIRES: llvm
// DEFINE: %{run} = seafan --allow-natives-syntax --interrupt-budget=1000 %s
// RUN: for wait in 0 1 2 5 10 20; do \
// RUN:   %{run} end $wait > %t; test $? = 0 && FileCheck %s < %t || exit 1; \
// RUN:   if %{run} exit $wait > %t; then exit 1; else test $? = 7 && FileCheck %s < %t || exit 1; fi; \
// RUN:   if %{run} throw $wait > %t; then exit 1; else test $? = 1 && FileCheck %s < %t || exit 1; fi; \
// RUN: done
// CHECK: a compilation is under way

const [way, milliseconds] = process.argv.slice(2);
const IS_COMPILING = 1 << 10;
const slowToCompile = new Function('a', `${'a[a[0] & 3] += a[1] % 7;'.repeat(150)} return a;`);

while (!(%GetOptimizationStatus(slowToCompile) & IS_COMPILING)) slowToCompile([1, 2, 3, 4]);
console.log('a compilation is under way');
for (const end = Date.now() + Number(milliseconds); Date.now() < end; );
if (way === 'exit') process.exit(7);
if (way === 'throw') throw new Error('on purpose');
