// Calling and constructing, and the specification's small helpers around them.
#pragma once

#include "runtime/objects/upcalls.h"

namespace seafan {

// More than this many arguments are a RangeError.
inline constexpr size_t kMaxArguments = 500000;

inline bool is_constructor(Value value) { return value.is_callable() && value.as<JSFunction>()->is_constructor(); }
// The object that a base constructor starts with.
Value make_receiver(Runtime& rt, Value new_target);
Value construct(Runtime& rt, Value constructor, Arguments arguments, Value new_target);
inline Value construct(Runtime& rt, Value constructor, Arguments arguments = {}) {
  return construct(rt, constructor, arguments, constructor);
}

// GetV: the base may be a primitive.
Value get_property(Runtime& rt, Value base, PropertyKey key);
// GetMethod: undefined if there is none.
Value get_method(Runtime& rt, Value base, PropertyKey key);
Value invoke(Runtime& rt, Value base, PropertyKey key, Arguments arguments = {});
// GetPrototypeFromConstructor; an undefined new_target gives the fallback.
Maybe<JSObject*> prototype_from_constructor(Runtime& rt, Value new_target, Builtin fallback);
Value species_constructor(Runtime& rt, JSObject* object, Builtin fallback);
Maybe<uint64_t> length_of_array_like(Runtime& rt, JSObject* object);
// CreateListFromArrayLike, appending to `list`.
Status append_array_like(Runtime& rt, Value array_like, ValueVector& list);
// IsArray, which sees through proxies.
Maybe<bool> is_array(Runtime& rt, Value value);

}  // namespace seafan
