// RUN: seafan --allow-natives-syntax %s | grep '^checked' | FileCheck %s
// Each inspection native takes every kind of value, and either answers or throws a TypeError.

const revoked = Proxy.revocable({}, {});
revoked.revoke();
const primitives = [undefined, null, true, 1, 0.5, 1e100, 1n, 'text', Symbol()];
const objects = () => [
  {}, [], [0.5, , 1], Object.create(null), Object.freeze([1]), globalThis, Object.prototype, Array.prototype,
  function () {}, class {}, (() => {}).bind(), Math.max, new String('ab'), new Uint8Array(2), new ArrayBuffer(2),
  (function (a) { return arguments; })(1), (function* () {})(), new Proxy([], {}), new Proxy(() => {}, {}),
  revoked.proxy, new WeakMap(), new WeakRef({}), Promise.resolve(), /x/, new Date(0), new Error(),
];

function refusals(native, values) {
  return values.filter((value) => {
    try {
      native(value);
    } catch (error) {
      if (error instanceof TypeError) return true;
      throw error;
    }
  }).length;
}

for (const call of [
  'DebugPrint(v)', 'IsSmi(v)', 'InYoungGeneration(v)', 'ToFastProperties(v)', 'FlattenString(v)', 'HaveSameMap({}, v)',
  'HasFastProperties(v)', 'HasSmiElements(v)', 'HasDoubleElements(v)', 'HasObjectElements(v)',
  'HasSmiOrObjectElements(v)', 'HasHoleyElements(v)', 'HasPackedElements(v)', 'HasDictionaryElements(v)',
  'NormalizeElements(v)',
]) {
  const native = Function('v', '%' + call);
  console.log('checked', call, refusals(native, primitives), refusals(native, objects()));
}
// CHECK:         DebugPrint(v) 0 0
// CHECK-NEXT:    IsSmi(v) 0 0
// CHECK-NEXT:    InYoungGeneration(v) 0 0
// CHECK-NEXT:    ToFastProperties(v) 0 0
// CHECK-NEXT:    FlattenString(v) 8 26
// CHECK-NEXT:    HaveSameMap({}, v) 9 0
// CHECK-COUNT-8: Has{{.*}}(v) 9 0
// CHECK-NEXT:    NormalizeElements(v) 9 1
