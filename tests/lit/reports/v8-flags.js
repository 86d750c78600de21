// V8's spellings of flags, and the traces that go by its names.

// RUN: seafan --print-ast --print-bytecode-filter=Point %s | FileCheck --check-prefix=AST %s
// AST:      [generated syntax tree for function: Point]
// AST-NEXT: Function Point at [[LINE:[0-9]+]]:1
// AST-NEXT: . parameter: Identifier x (register) at [[LINE]]:16
// AST-NEXT: . ExpressionStatement
// AST-NEXT: . . Assignment =
// AST-NEXT: . . . target: Member
// AST-NEXT: . . . . object: This
// AST-NEXT: . . . . key: Literal "x"
// AST-NEXT: . . . value: Identifier x (register)
// AST-NOT:  syntax tree

// RUN: seafan --trace-maps %s | FileCheck --check-prefix=MAPS %s
// MAPS:      [TraceMaps: InitialMap map= [[ROOT:Shape#[0-9]+]] Point:
// MAPS-NEXT: [TraceMaps: Transition from= [[ROOT]] to= [[SMI:Shape#[0-9]+]] +x (const smi, {{.*}}) in Point at {{.*}}v8-flags.js
// MAPS-NEXT: [TraceMaps: Deprecate map= [[SMI]] x (smi -> double) in Point at
// MAPS-NEXT: [TraceMaps: Transition from= [[ROOT]] to= {{.*}} +x (const double,

// RUN: seafan --trace_elements_transitions %s | FileCheck --check-prefix=ELEMENTS %s
// ELEMENTS:      elements transition [PACKED_SMI_ELEMENTS -> PACKED_DOUBLE_ELEMENTS] at {{.*}}v8-flags.js
// ELEMENTS-NEXT: elements transition [PACKED_DOUBLE_ELEMENTS -> PACKED_ELEMENTS]
// ELEMENTS-NEXT: sum 4950 true

// RUN: seafan --always-turbofan --trace-opt %s | FileCheck --check-prefix=OPTIMIZED %s
// OPTIMIZED: --always-opt
// RUN: seafan --always-turbofan --no-turbofan --no-maglev --trace-opt %s | FileCheck --check-prefix=PLAIN %s
// RUN: seafan --jitless --always-turbofan --always-sparkplug --trace-opt %s | FileCheck --check-prefix=PLAIN %s
// PLAIN-NOT: compil
// PLAIN:     sum 4950 true

// Not even a pattern gets machine code.
// RUN: seafan --jitless --always-sparkplug %s maps | FileCheck --check-prefix=JITLESS %s
// JITLESS: 0 anonymous executable mappings

// RUN: not seafan --no-lazy %s 2>&1 | FileCheck --check-prefix=ABSENT %s
// ABSENT: --no-lazy is a flag of V8 that has no meaning here: {{.*}} The nearest is --print-bytecode
// RUN: not seafan --trace-depot %s 2>&1 | FileCheck --check-prefix=TYPO %s
// TYPO: unknown flag --trace-depot. The nearest is --trace-deopt

// Every flag that the table names exists.
// RUN: seafan --help | sed 's/\[no-\]//' > %t.help
// RUN: grep -v '^//' %root/driver/v8_flags.def | grep -oE '[" ]--[a-z-]+' | sed -E 's/.--(no-)?/--/' | sort -u > %t.named
// RUN: xargs -n 1 grep -q %t.help -e < %t.named

// RUN: seafan --prof %s spin | FileCheck --check-prefix=PROFILE %s
// PROFILE:      Flat profile of {{.*}}v8-flags.js: {{[1-9][0-9]*}} ticks
// PROFILE:      ticks total interpreter baseline optimized runtime collector name
// PROFILE:      % {{[0-9 ]+}} spin {{.*}}v8-flags.js:
// PROFILE:      [Summary]:

function Point(x) {
  this.x = x;
}
new Point(1);
new Point(1.5);

const list = [1];
list.push(1.5);
list.push('text');

const add = (a, b) => a + b;
let sum = 0;
for (let i = 0; i < 100; i++) sum = add(sum, i);
console.log('sum', sum, /(a|b)+c/.test('abc'));

// The sampler counts CPU time.
function spin() {
  while (process.cpuUsage().user < 300_000) for (let i = 0; i < 1e5; i++) sum ^= i;
}
if (process.argv[2] === 'spin') spin();
if (process.argv[2] === 'maps') {
  console.log(read('/proc/self/maps').match(/ ..xp \S+ \S+ 0 *$/gm)?.length ?? 0, 'anonymous executable mappings');
}
