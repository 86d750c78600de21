// Throwing. Messages are in V8's words.
#pragma once

#include <fmt/core.h>

#include <string>

#include "runtime/runtime.h"

namespace seafan {

// An error of a built-in class, with the current stack.
JSObject* make_error(Runtime& rt, Builtin type, std::string_view utf8_message);

Thrown throw_value(Runtime& rt, Value exception);
[[gnu::cold]] Thrown throw_formatted(Runtime& rt, Builtin type, fmt::string_view format, fmt::format_args values);
[[gnu::cold]] Thrown throw_stack_overflow(Runtime& rt);

// The errors of bytecodes and of function entry, which every tier throws.
[[gnu::cold]] Thrown throw_uninitialized(Runtime& rt, PropertyKey variable);
[[gnu::cold]] Thrown throw_super_not_called(Runtime& rt);
[[gnu::cold]] Thrown throw_super_already_called(Runtime& rt);
[[gnu::cold]] Thrown throw_constructor_needs_new(Runtime& rt, JSFunction* constructor);

template <class... Values>
Thrown throw_error(Runtime& rt, Builtin type, fmt::string_view format, const Values&... values) {
  return throw_formatted(rt, type, format, fmt::make_format_args(values...));
}
template <class... Values>
Thrown throw_type_error(Runtime& rt, fmt::string_view format, const Values&... values) {
  return throw_error(rt, Builtin::TypeError, format, values...);
}
template <class... Values>
Thrown throw_range_error(Runtime& rt, fmt::string_view format, const Values&... values) {
  return throw_error(rt, Builtin::RangeError, format, values...);
}

// For native code that recurses.
inline Status check_stack(Runtime& rt) {
  if (rt.is_stack_exhausted()) [[unlikely]]
    return throw_stack_overflow(rt);
  return Done{};
}

// A value as V8's messages show it, such as `#<Object>`. Runs no JavaScript.
std::string describe(Runtime& rt, Value value);

}  // namespace seafan
