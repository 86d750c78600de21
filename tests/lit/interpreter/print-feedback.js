// RUN: seafan --no-opt --print-feedback --print-bytecode-filter=total %s | FileCheck %s

// CHECK: [feedback for function: total, interpreted calls: 2]
// CHECK: GetKeyedProperty {{.*}} ; monomorphic #{{[0-9]+}}[PACKED_SMI_ELEMENTS], out of bounds
// CHECK: GetNamedProperty {{.*}} ; polymorphic #{{[0-9]+}}{x} #{{[0-9]+}}{y, x}
// CHECK: Mul {{.*}} ; Smi|Double
// CHECK: LdaGlobal {{.*}} ; constant cell
// CHECK: CallUndefinedReceiver1 {{.*}} ; twice, 2 calls
// CHECK: GetNamedProperty {{.*}} ; never run
// CHECK-NOT: feedback for function
function total(point, numbers) {
  const second = numbers[1];
  const product = point.x * numbers.length;
  return twice(product) ? second : point.unused;
}

function twice(number) {
  return number + number;
}

total({ x: 1 }, [1, 2]);
total({ y: 0, x: 1.5 }, [1]);
