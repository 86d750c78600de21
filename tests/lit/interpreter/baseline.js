// REQUIRES: llvm
// RUN: seafan --allow-natives-syntax --no-opt --sparkplug %s | FileCheck --check-prefix=ON %s
// RUN: seafan --allow-natives-syntax --sparkplug --no-opt %s | FileCheck --check-prefix=ON %s
// RUN: seafan --allow-natives-syntax --no-opt %s | FileCheck --check-prefix=OFF %s
// RUN: seafan --allow-natives-syntax --no-sparkplug %s | FileCheck --check-prefix=OFF %s

function add(a, b) {
  const sum = a + b;
  return %IsBeingInterpreted() ? `interpreted ${sum}` : `baseline ${sum}`;
}
function countCalls(a, b) {
  let calls = 0;
  while (calls < 1000 && add(a, b).startsWith('interpreted')) calls++;
  return calls === 0 ? 'at once' : calls < 1000 ? 'later' : 'never';
}
function loop() {
  let turns = 0;
  let wasInterpreted = true;
  while (turns++ < 2000) wasInterpreted = %IsBeingInterpreted();
  return wasInterpreted;
}
%NeverOptimizeFunction(add);

// A function gets code when it is warm, leaves it for what its feedback lacks, and then gets better code.
// ON:  cold false
// OFF: cold false
console.log('cold', %ActiveTierIsSparkplug(add));
// ON-NEXT:  later later true false
// OFF-NEXT: never never false true
console.log(countCalls(1, 2), countCalls(1.5, 2), %ActiveTierIsSparkplug(add), %ActiveTierIsIgnition(add));
// ON-NEXT:  loop false
// OFF-NEXT: loop true
console.log('loop', loop());
// ON-NEXT:  forced true
// OFF-NEXT: forced false
console.log('forced', %ActiveTierIsSparkplug(%CompileBaseline(() => 1)));

// The code lies in the lowest two gigabytes, and is not writable.
// ON-NEXT:  code is mapped [r-xp]
const mappings = require('fs').readFileSync('/proc/self/maps', 'utf8');
const executable = mappings.matchAll(/^[0-7]\w{7}-\w+ (..x.) 00000000 00:00 0 *$/gm);
console.log(`code is mapped [${[...new Set(Array.from(executable, (match) => match[1]))]}]`);
