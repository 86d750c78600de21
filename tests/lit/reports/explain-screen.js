// However much there is to say, the report fits a screen, and `all` gives the rest. A name cannot add lines to it.
// DEFINE: %{unsampled} = seafan --no-opt --cpu-prof-interval=2000000000
// RUN: %{unsampled} --explain %s > %t
// RUN: test $(wc -l < %t) -le 50
// RUN: FileCheck %s < %t
// RUN: %{unsampled} --explain=all %s | grep -c '^[0-9]*\. Megamorphic access in anonymous' | grep -x 40

// CHECK: 1. Megamorphic access
// CHECK: Nothing was optimized: --no-opt forbids it.
// CHECK: too little CPU time
// CHECK: --explain=all and --html show {{[0-9]+}} more
const items = Array.from({ length: 30 }, (_, i) => ({ ['\n'.repeat(60) + i]: i, id: i }));
for (let i = 0; i < 40; i++) items.forEach(new Function('item', `return item.id + ${i}`));

// RUN: seafan --explain -e 1 | grep 'Nothing was optimized: no function became hot'
