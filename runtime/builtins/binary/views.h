// What ArrayBuffer, DataView and the typed arrays share.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/objects/array_buffer.h"

namespace seafan {

// ToIndex. The RangeError's message is `complaint`, in which {} stands for the value.
Maybe<uint64_t> to_index(Runtime& rt, Value value, const char* complaint);

// ToNumber, or ToBigInt if that is what elements of this kind are.
Value to_element(Runtime& rt, ElementsKind kind, Value value);

// A TypeError that names the running builtin, for a buffer that is detached or a view that is out of bounds.
[[gnu::cold]] Thrown throw_lost_bytes(Runtime& rt, const JSArrayBuffer* buffer);
inline Status require_attached(Runtime& rt, const JSArrayBuffer* buffer) {
  return buffer->is_detached() ? Status(throw_lost_bytes(rt, buffer)) : Done{};
}
inline Status require_in_bounds(Runtime& rt, const JSArrayBufferView* view) {
  return view->is_out_of_bounds() ? Status(throw_lost_bytes(rt, view->buffer.get())) : Done{};
}

constexpr Builtin typed_array_class(ElementsKind kind) {
  const int position = static_cast<int>(kind) - static_cast<int>(ElementsKind::Int8);
  return static_cast<Builtin>(static_cast<int>(Builtin::Int8Array) + position);
}

// Calls `use` with a zero of the C++ type of a typed array's elements.
template <class Use>
decltype(auto) with_element_type(ElementsKind kind, Use use) {
  switch (kind) {
    case ElementsKind::Int8: return use(int8_t{});
    case ElementsKind::Int16: return use(int16_t{});
    case ElementsKind::Uint16: return use(uint16_t{});
    case ElementsKind::Int32: return use(int32_t{});
    case ElementsKind::Uint32: return use(uint32_t{});
    case ElementsKind::Float16: return use(_Float16{});
    case ElementsKind::Float32: return use(float{});
    case ElementsKind::Float64: return use(double{});
    case ElementsKind::BigInt64: return use(int64_t{});
    case ElementsKind::BigUint64: return use(uint64_t{});
    default: return use(uint8_t{});
  }
}

Maybe<JSTypedArray*> as_typed_array(Runtime& rt, Value value);
// ValidateTypedArray: the same, for one that is within bounds.
Maybe<JSTypedArray*> as_valid_typed_array(Runtime& rt, Value value);
// TypedArraySpeciesCreate.
Maybe<JSTypedArray*> create_typed_species(Runtime& rt, JSTypedArray* exemplar, Arguments arguments);
// Copies `count` elements, converting them if the kinds differ. The two may share a buffer.
Status copy_typed_elements(Runtime& rt, JSTypedArray* target, uint32_t to, JSTypedArray* source, uint32_t count);
Status copy_array_like(Runtime& rt, JSTypedArray* target, uint32_t to, JSObject* source, uint32_t count);

}  // namespace seafan
