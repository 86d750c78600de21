// Property descriptors as JavaScript objects.
#pragma once

#include "runtime/builtins/builtin.h"

namespace seafan {

// ToPropertyDescriptor.
Maybe<PropertyDescriptor> to_descriptor(Runtime& rt, Value object);
// FromPropertyDescriptor: undefined if there is none.
Value from_descriptor(Runtime& rt, const std::optional<PropertyDescriptor>& descriptor);
// The keys as an array of strings and symbols.
JSArray* keys_to_array(Runtime& rt, const KeyVector& keys);

inline Value object_or_null(JSObject* object) { return object ? Value(object) : Value::null(); }
// The reverse, which throws for any other value.
Maybe<JSObject*> to_prototype(Runtime& rt, Value value);

}  // namespace seafan
