// RUN: seafan --allow-natives-syntax %s | FileCheck %s

console.log(%DebugPrint(-2));
// CHECK:      DebugPrint: Smi: 0xfffffffe (-2)
// CHECK-NEXT: - word: 0xfffffffe00000000, tag 00
// CHECK:      {{^-2$}}
%DebugPrint(-0);
// CHECK:      DebugPrint: Double: -0
// CHECK-NEXT: tag 10 (immediate double)
%DebugPrint(1e+100);
// CHECK:      [HeapNumber] 1e+100
// CHECK-NEXT: tag 01 (strong pointer)

const rope = 'a line that is long enough\n' + process.title;
%DebugPrint(rope);
// CHECK:      [String] "a line that is long enough\nseafan"
// CHECK:      - form: rope, one-byte
%DebugPrint(%FlattenString(rope));
// CHECK:      - form: flat

const point = { x: 1, y: 0.5 };
point.label = 'origin';
point.x = 2;
({ x: 1, y: 0.5, ...{} }).other = 1;
%DebugPrint(point);
// CHECK:      [JSObject]
// CHECK:      - map: [[LABELLED:Shape#[0-9]+]] <Map[40](HOLEY_ELEMENTS)> [FastProperties]
// CHECK:      #x: 2 (smi, in-object @24)
// CHECK-NEXT: #y: 0.5 (const double, in-object @32)
// CHECK-NEXT: #label: "origin" (const heap object, overflow @8)
// CHECK:      - back pointer: [[BARE:Shape#[0-9]+]]
// CHECK-NEXT: - made at: {{.*}}debug-print.js:[[@LINE-10]]
%DebugPrint({ x: 1, y: 0.5 });
// CHECK:      - map: [[BARE]]
// CHECK:      - transitions #2 (weak, tag 11)
// CHECK-NEXT: [[LABELLED]]: +label
// CHECK-NEXT: +other

const sparse = [0.5];
sparse[4294967294] = 1;
%DebugPrint(sparse);
// CHECK:      - elements: <Dictionary[2]> [DICTIONARY_ELEMENTS]
// CHECK-NEXT: - length: 4294967295
// CHECK:      0: 0.5
// CHECK-NEXT: 4294967294: 1

// Printing runs none of the program's code.
const loud = () => console.log('ran');
%DebugPrint(Object.defineProperty({}, 'x', { get: loud }));
%DebugPrint(new Proxy({}, new Proxy({}, { get: loud })));
// CHECK-NOT:  {{^ran}}
// CHECK:      #x: <AccessorPair>
// CHECK-NOT:  {{^ran}}
// CHECK:      [JSProxy]
// CHECK-NOT:  {{^ran}}
