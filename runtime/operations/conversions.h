// The specification's type conversions and sameness tests, beyond those that objects/upcalls.h declares.
#pragma once

#include "runtime/objects/upcalls.h"
#include "runtime/runtime.h"

namespace seafan {

enum class PrimitiveHint : uint8_t { Default, Number, String };

bool to_boolean_slowly(Value value);
inline bool to_boolean(Value value) { return value.is_boolean() ? value.is_true() : to_boolean_slowly(value); }

Value to_primitive(Runtime& rt, Value value, PrimitiveHint hint);
Value ordinary_to_primitive(Runtime& rt, JSObject* object, PrimitiveHint hint);
Value to_numeric(Runtime& rt, Value value);
Maybe<int32_t> to_int32(Runtime& rt, Value value);
Maybe<double> to_integer_or_infinity(Runtime& rt, Value value);
Maybe<uint64_t> to_length_slowly(Runtime& rt, Value value);
inline Maybe<uint64_t> to_length(Runtime& rt, Value value) {
  return value.is_smi() ? static_cast<uint64_t>(std::max(value.as_smi(), 0)) : to_length_slowly(rt, value);
}
Maybe<uint64_t> to_relative_index_slowly(Runtime& rt, Value value, uint64_t length);
// A position as `slice` takes it: negative counts from the end, the result is within [0, length], and undefined
// gives `if_undefined`.
inline Maybe<uint64_t> to_relative_index(Runtime& rt, Value value, uint64_t length, uint64_t if_undefined) {
  if (!value.is_smi()) return value.is_undefined() ? if_undefined : to_relative_index_slowly(rt, value, length);
  const int64_t index = value.as_smi(), end = static_cast<int64_t>(length);
  return static_cast<uint64_t>(index < 0 ? std::max<int64_t>(end + index, 0) : std::min(index, end));
}
Maybe<String*> to_string(Runtime& rt, Value value);
Maybe<PropertyKey> to_property_key(Runtime& rt, Value value);
// ToPropertyKey as a value, leaving numbers as they are.
Value to_name(Runtime& rt, Value value);
Maybe<JSObject*> to_object_slowly(Runtime& rt, Value primitive);
inline Maybe<JSObject*> to_object(Runtime& rt, Value value) {
  return value.is_object() ? value.as<JSObject>() : to_object_slowly(rt, value);
}

// The cell, or the exception sentinel.
template <class T>
Value as_value(Maybe<T*> cell) {
  return JS_TRY(cell);
}

inline String* type_name(Runtime& rt, TypeofResult type) { return rt.type_names[static_cast<int>(type)]; }

bool strictly_equal(Runtime& rt, Value left, Value right);
bool same_value_zero(Runtime& rt, Value left, Value right);
Maybe<bool> loosely_equal(Runtime& rt, Value left, Value right);

}  // namespace seafan
