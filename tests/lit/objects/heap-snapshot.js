// RUN: seafan --heap-snapshot=%t.heapsnapshot %s
// DEFINE: %{all} = shortcut:global/property:all
// RUN: %python %S/Inputs/follow_edges.py %t.heapsnapshot \
// RUN:   %{all}/property:fleet/element:1 \
// RUN:   %{all}/property:fleet/element:1/property:name \
// RUN:   %{all}/property:fleet/element:0/internal:map \
// RUN:   %{all}/property:fleet/element:1/internal:map \
// RUN:   %{all}/property:keeper \
// RUN:   %{all}/property:keeper/internal:context/internal:previous/context:secret/property:name \
// RUN:   '%{all}/property:key/internal:value of this key in a WeakMap/property:name' \
// RUN:   %{all}/property:rope/internal:first \
// RUN:   %{all}/property:rope/internal:second \
// RUN:   %{all}/property:slice/internal:parent \
// RUN:   %{all}/property:buffer | FileCheck %s

// CHECK:      object "Buoy"
// CHECK-NEXT: string "\"two\"\n\u00e9"
// CHECK-NEXT: object shape "system / Map" {{[0-9]+}} [[SHAPE:@[0-9]+]]
// CHECK-NEXT: object shape "system / Map" {{[0-9]+}} [[SHAPE]]
// CHECK-NEXT: closure "keeper"
// CHECK-NEXT: string "captured"
// CHECK-NEXT: string "noted"
// CHECK-NEXT: string "<<<<<<<<<<<<<<<<<<<<"
// CHECK-NEXT: string ">>>>>>>>>>>>>>>>>>>>"
// CHECK-NEXT: string "abcabcabcabcabcabcabcabcabcabc"
// CHECK-NEXT: object "ArrayBuffer" 1000{{[0-9][0-9][0-9]}} @

// RUN: not seafan --heap-snapshot=%t.absent/file %s 2>&1 | FileCheck --check-prefix=UNWRITABLE %s
// UNWRITABLE: cannot write the heap snapshot {{.*}}absent/file: No such file or directory

class Buoy {
  constructor(name) {
    this.name = name;
  }
}
function makeKeeper(secret) {
  for (const inner of [1]) {
    return function keeper() {
      return [secret, inner];
    };
  }
}
const key = {};
globalThis.all = {
  fleet: [new Buoy('one'), new Buoy('"two"\né')],
  keeper: makeKeeper(new Buoy('captured')),
  key,
  notes: new WeakMap([[key, new Buoy('noted')]]),
  buffer: new ArrayBuffer(1e6),
  rope: '<'.repeat(20) + '>'.repeat(20),
  slice: 'abc'.repeat(10).slice(1),
};

// One of each kind of holder. The checker fails if anything that they keep alive has no path from the root.
class Private {
  #field = [0.5, {}];
  get accessor() {
    return this.#field;
  }
}
function* paused(held) {
  yield held;
}
const slow = { gone: {}, kept: {}, [Symbol('key')]: 1n << 70n };
delete slow.gone;
const registry = new FinalizationRegistry(() => {});
registry.register(slow, {}, slow);
globalThis.holders = [
  [new Private(), slow, registry, paused({}), Object.assign([], { 1e6: {} }), new Error('text'), Object('a'.repeat(30))],
  [new Map([[{}, {}]]).entries(), new Set([{}]), new Proxy({}, {}), makeKeeper.bind({}, {}), 'aa'.matchAll(/a/g)],
  [new Promise(() => {}).then(() => {}), (async (held) => (await new Promise(() => {}), held))({}), new Uint8Array(4)],
  (function (mapped) {
    return arguments;
  })({}),
  Object.defineProperty([], 0, { get() {} }),
];
