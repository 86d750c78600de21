// Making and throwing errors, beyond what objects/upcalls.h declares. Messages are in V8's words.
#pragma once

#include <string>

#include "runtime/objects/upcalls.h"

namespace seafan {

// An error of a built-in class, with the current stack.
JSObject* make_error(Runtime& rt, Builtin type, std::string_view utf8_message);

Thrown throw_value(Runtime& rt, Value exception);
[[gnu::cold]] Thrown throw_invalid_array_length(Runtime& rt);

// The errors of bytecodes and of function entry, which every tier throws.
[[gnu::cold]] Thrown throw_uninitialized(Runtime& rt, PropertyKey variable);
[[gnu::cold]] Thrown throw_super_not_called(Runtime& rt);
[[gnu::cold]] Thrown throw_super_already_called(Runtime& rt);
[[gnu::cold]] Thrown throw_constructor_needs_new(Runtime& rt, JSFunction* constructor);

}  // namespace seafan
