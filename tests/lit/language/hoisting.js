// RUN: seafan --print-bytecode --print-bytecode-filter=safe %s | FileCheck --check-prefix=SAFE %s
// RUN: seafan --print-bytecode --print-bytecode-filter=early %s | FileCheck --check-prefix=EARLY %s
// RUN: seafan --print-bytecode --print-bytecode-filter=assigns %s | FileCheck --check-prefix=CONST %s

// Every use follows its declaration, so nothing holds or tests the hole.
// SAFE:     function: safe
// SAFE-NOT: Hole
// SAFE:     Return
function safe(n) {
  var total;
  const step = 2;
  for (let i = 0; i < n; i++) total = step * i;
  return total;
}

// Only the read that may come first is checked.
// EARLY:     LdaTheHole
// EARLY:     ThrowReferenceErrorIfHole
// EARLY-NOT: Hole
// EARLY:     Return
function early(peeks) {
  if (peeks) print(value);
  let value = 1;
  return value + value;
}

// CONST: CallRuntime [ThrowConstAssignError]
function assigns(really) {
  const fixed = 1;
  if (really) fixed = 2;
}

safe(1);
early(false);
assigns(false);
