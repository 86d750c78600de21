// Every rule of the two example files fires on an ordinary hot program. The sound ones change no result, and each
// unsound one changes its line.
//
// DEFINE: %{run} = seafan --predictable --backend=graph --verify-ir --verify-types
// RUN: seafan --no-opt %s > %t.right
// RUN: %{run} %s | diff %t.right -
// RUN: %{run} --load-rules=%root/examples/rules/sound.rules --stats %s 2> %t.stats | diff %t.right -
// RUN: for rule in $(sed -n 's/^rule \([^:]*\):.*/\1/p' %root/examples/rules/sound.rules); do grep " $rule$" %t.stats || exit 1; done
// RUN: seafan --predictable --load-rules=%root/examples/rules/unsound.rules %s | FileCheck %s
// CHECK:      add-zero -Infinity
// CHECK-NEXT: equal-to-itself true
// CHECK-NEXT: halve-by-shifting -2
// CHECK-NEXT: never-overflows -2147483648
// CHECK-NEXT: signed-out-and-back 16777215
//
// A rule that fires as its node is made shows in remarks and in the viewer's data.
// RUN: rm -rf %t && mkdir %t
// RUN: %{run} --load-rules=%root/examples/rules/sound.rules --trace-turbo-filter=lowBits --remarks --print-ir \
// RUN:   --trace-turbo --trace-turbo-path=%t --record=%t/recorded %s 2>&1 | FileCheck %s --check-prefix=SHOWN
// SHOWN: examples.js:{{[0-9:]+}} done: shift-out-and-back [speculate-operators, %{{[0-9]+}} Int32ShiftRightLogical]
// SHOWN: Int32And %{{[0-9]+}}, 16777215
// RUN: grep -q '"rule": *"shift-out-and-back"' %t/turbo-lowBits-*.json
//
// A replay says which rules it lacks.
// RUN: seafan-opt %t/recorded/*lowBits*.json 2>&1 | FileCheck %s --check-prefix=WITHOUT
// WITHOUT: note: this was recorded with --load-rules={{.*}}sound.rules
// WITHOUT: Int32ShiftRightLogical
// RUN: seafan-opt --load-rules=%root/examples/rules/sound.rules %t/recorded/*lowBits*.json 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WITH --implicit-check-not=note:
// WITH: Int32And %{{[0-9]+}}, 16777215

function show(name, subject, warm, last) {
  const count = 300000;
  let result;
  for (let i = 0; i <= count; i++) result = subject(i < count ? warm(i) : last, 1);
  console.log(name, result);
}
const integer = (i) => i * 4;
const fraction = (i) => i + 0.5;

show('add-zero', (x) => 1 / (x + 0), fraction, -0);
show('equal-to-itself', (x) => x === x, fraction, NaN);
show('halve-by-shifting', (x) => (x / 2) | 0, (i) => i, -3);
show('never-overflows', (x, y) => x + y, integer, 2147483647);
show('signed-out-and-back', (x) => (x << 8) >> 8, integer, -1);

const lowBits = (x) => (x << 8) >>> 8;
show('shift-out-and-back', lowBits, integer, -5);
show('multiply-by-shifting', (x) => Math.imul(x, 8), integer, 1073741825);
show('cancel-term', (x, y) => x + y - x, integer, 2147483647);
show('double-by-adding', (x) => x * 2, integer, 1073741824);
show('remainder-by-masking', (x) => (x >= 0 ? x % 8 : 0), integer, 13);
show('negate-twice', (x) => -(-x), fraction, -0);
