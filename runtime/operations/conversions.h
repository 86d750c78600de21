// The specification's type conversions and sameness tests, beyond those that objects/upcalls.h declares.
#pragma once

#include "runtime/objects/upcalls.h"

namespace seafan {

enum class PrimitiveHint : uint8_t { Default, Number, String };

bool to_boolean_slowly(Value value);
inline bool to_boolean(Value value) { return value.is_boolean() ? value.is_true() : to_boolean_slowly(value); }

Value to_primitive(Runtime& rt, Value value, PrimitiveHint hint);
Value ordinary_to_primitive(Runtime& rt, JSObject* object, PrimitiveHint hint);
Value to_numeric(Runtime& rt, Value value);
Maybe<int32_t> to_int32(Runtime& rt, Value value);
Maybe<double> to_integer_or_infinity(Runtime& rt, Value value);
Maybe<uint64_t> to_length(Runtime& rt, Value value);
// A position as `slice` takes it: negative counts from the end, the result is within [0, length], and undefined
// gives `if_undefined`.
Maybe<uint64_t> to_relative_index(Runtime& rt, Value value, uint64_t length, uint64_t if_undefined);
Maybe<String*> to_string(Runtime& rt, Value value);
Maybe<PropertyKey> to_property_key(Runtime& rt, Value value);
// ToPropertyKey as a value, leaving numbers as they are.
Value to_name(Runtime& rt, Value value);
Maybe<JSObject*> to_object(Runtime& rt, Value value);

// The cell, or the exception sentinel.
template <class T>
Value as_value(Maybe<T*> cell) {
  return JS_TRY(cell);
}

String* type_name(Runtime& rt, TypeofResult type);

bool strictly_equal(Runtime& rt, Value left, Value right);
bool same_value_zero(Runtime& rt, Value left, Value right);
Maybe<bool> loosely_equal(Runtime& rt, Value left, Value right);

}  // namespace seafan
