// RUN: seafan --expose-gc --trace-gc --allow-natives-syntax %s | FileCheck %s

const object = {};
console.log('young:', %InYoungGeneration(object));
gc({ type: 'minor' });
console.log('young:', %InYoungGeneration(object));
// CHECK:      young: true
// CHECK-NEXT: [{{[0-9]+}}:0x{{[0-9a-f]+}}] {{[0-9]+}} ms: Scavenge {{[0-9.]+}} ({{[0-9.]+}}) -> {{[0-9.]+}} ({{[0-9.]+}}) MB,
// CHECK-SAME: {{[0-9.]+}} / 0.00 ms (average mu = {{[0-9.]+}}, current mu = {{[0-9.]+}}) testing;
// CHECK-NEXT: young: false

console.log(gc(), %CollectGarbage(0));
// CHECK-NEXT: Mark-Compact {{.*}} testing;
// CHECK-NEXT: Mark-Compact {{.*}} runtime;
// CHECK-NEXT: undefined undefined

for (let i = 0; i < 1e5; i++) object.last = [i];
// CHECK-NEXT: Scavenge {{.*}} allocation failure;

// RUN: seafan -e 'console.log(typeof gc)' | FileCheck --check-prefix=HIDDEN %s
// HIDDEN: undefined

// A thousand more allocations are a hundred more collections.
// DEFINE: %{collections} = seafan --stress-gc=10 --trace-gc -e 'for (let i = process.argv[1]; i > 0; i--) last = {}'
// RUN: expr $(%{collections} 2000 | grep -c stress) - $(%{collections} 1000 | grep -c stress) | FileCheck --check-prefix=STRESS %s
// STRESS: {{^100$}}
