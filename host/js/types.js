// util.types: what an object really is, whatever its prototype and its tag say.

const TYPED_ARRAYS =
  'Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float16 Float32 Float64 BigInt64 BigUint64'.split(' ');
const SAME_NAMED_KINDS =
  'ArrayBuffer DataView Date Map MapIterator Promise RegExp Set SetIterator TypedArray WeakMap WeakSet'.split(' ');

const typedArrayTag = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Uint8Array.prototype),
  Symbol.toStringTag,
).get;

const isKind =
  (kind, otherKind = kind) =>
  (value) => {
    const actual = native.kindOf(value);
    return actual === kind || actual === otherKind;
  };
const isBoxedPrimitive = isKind('PrimitiveWrapper', 'StringWrapper');

const types = {
  isAnyArrayBuffer: isKind('ArrayBuffer'),
  isArgumentsObject: isKind('Arguments', 'MappedArguments'),
  isArrayBufferView: isKind('TypedArray', 'DataView'),
  isAsyncFunction: (value) => native.functionType(value)?.includes('Async') === true,
  isBoxedPrimitive,
  isGeneratorFunction: (value) => native.functionType(value)?.includes('Generator') === true,
  isGeneratorObject: isKind('Generator', 'AsyncGenerator'),
  isModuleNamespaceObject: isKind('ModuleNamespace'),
  isNativeError: isKind('Error'),
  isProxy: isKind('Proxy', 'CallableProxy'),
};
for (const kind of SAME_NAMED_KINDS) types[`is${kind}`] = isKind(kind);
for (const element of TYPED_ARRAYS) {
  const name = `${element}Array`;
  types[`is${name}`] = (value) => typedArrayTag.call(value) === name;
}
for (const type of ['BigInt', 'Boolean', 'Number', 'String', 'Symbol']) {
  types[`is${type}Object`] = (value) => isBoxedPrimitive(value) && typeof native.unbox(value) === type.toLowerCase();
}
// No value in Seafan is one of these.
for (const kind of ['CryptoKey', 'External', 'KeyObject', 'SharedArrayBuffer']) types[`is${kind}`] = () => false;

return types;
