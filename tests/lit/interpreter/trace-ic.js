// RUN: seafan --no-opt --trace-ic %s | FileCheck %s
// RUN: seafan --no-opt --trace-ic --always-sparkplug %s | FileCheck %s
// RUN: seafan --no-opt --trace_ic --max-valid-polymorphic-map-count=1 %s | FileCheck --check-prefix=ONE %s
// RUN: seafan --no-opt --trace-ic --no-use-ic %s | FileCheck --check-prefix=NONE %s

function read(o) {
  return o.x;
}
// CHECK:      [GetNamedProperty .x in read at {{.*}}trace-ic.js:[[@LINE-2]]:12: uninitialized -> monomorphic, saw #{{[0-9]+}}{x}]
// CHECK-NEXT: monomorphic -> polymorphic, saw #{{[0-9]+}}{x, a}]
// CHECK-NEXT: polymorphic -> polymorphic, saw #{{[0-9]+}}{x, b}]
// CHECK-NEXT: polymorphic -> polymorphic, saw #{{[0-9]+}}{x, c}]
// CHECK-NEXT: polymorphic -> megamorphic]
// CHECK-NEXT: [SetKeyedProperty [0] in write at {{.*}}: uninitialized -> monomorphic, saw #{{[0-9]+}}[PACKED_SMI_ELEMENTS]]
// CHECK-NEXT: monomorphic -> polymorphic, saw #{{[0-9]+}}[PACKED_DOUBLE_ELEMENTS]]
// CHECK-NOT:  ->

// ONE:      .x in read {{.*}} uninitialized -> monomorphic
// ONE-NEXT: .x in read {{.*}} monomorphic -> megamorphic

// NONE:     .x in read {{.*}} uninitialized -> megamorphic
// NONE-NOT: monomorphic

function write(array, value) {
  array[0] = value;
}

read({ x: 1 });
read({ x: 2 });
read({ x: 1, a: 1 });
read({ x: 1, b: 1 });
read({ x: 1, c: 1 });
read({ x: 1, d: 1 });
read({ x: 1, e: 1 });
write([1], 2);
write([1], 0.5);
