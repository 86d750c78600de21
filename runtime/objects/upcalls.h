// What objects need of the folders above them, which define it. The language itself is circular here: reading a
// property may call a getter, storing an element converts the value, and either may throw.
#pragma once

#include <fmt/core.h>

#include <string>

#include "runtime/runtime.h"

namespace seafan {

class BigInt;

// operations/errors.cpp

[[gnu::cold]] Thrown throw_formatted(Runtime& rt, Builtin type, fmt::string_view format, fmt::format_args values);
[[gnu::cold]] Thrown throw_stack_overflow(Runtime& rt);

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

// operations/calls.cpp

[[gnu::cold]] Thrown throw_not_callable(Runtime& rt, Value callee);

inline Value call(Runtime& rt, Value callee, Value receiver, Arguments arguments = {}) {
  if (!callee.is_callable()) [[unlikely]]
    return throw_not_callable(rt, callee);
  auto* function = callee.as<JSFunction>();
  return function->info->entry(rt, function, receiver, Value::undefined(), arguments.size(), arguments.begin());
}

// operations/conversions.cpp

Maybe<double> to_number_slowly(Runtime& rt, Value value);
inline Maybe<double> to_number(Runtime& rt, Value value) {
  if (value.is_smi()) return static_cast<double>(value.as_smi());
  return value.is_immediate_double() ? value.as_immediate_double() : to_number_slowly(rt, value);
}

Maybe<BigInt*> to_bigint(Runtime& rt, Value value);
Maybe<uint32_t> to_uint32(Runtime& rt, Value value);
String* number_to_string(Runtime& rt, double number);
inline TypeofResult type_of(Value value) {
  using enum TypeofResult;
  if (value.is_smi() || value.is_immediate_double()) return Number;
  if (!value.is_cell()) return value.is_boolean() ? Boolean : value.is_null() ? Object : Undefined;
  const CellKind kind = value.as_cell()->kind;
  if (is_object_kind(kind)) return is_callable_kind(kind) ? Function : Object;
  return kind == CellKind::String   ? String
         : kind == CellKind::Symbol ? Symbol
         : kind == CellKind::BigInt ? BigInt
                                    : Number;
}
bool same_value(Runtime& rt, Value left, Value right);

// operations/stack_trace.cpp

// The place in the user's code that the making of a shape is put down to. `function` is null if there is none.
struct CodePlace {
  FunctionInfo* function = nullptr;
  uint32_t bytecode_offset = 0;
};
CodePlace find_shape_origin(Runtime& rt);

// interpreter/: the entries that functions start with. The first prepares the function, then calls its entry afresh.

Value enter_unprepared(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                       const Value* arguments);
Value enter_native(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                   const Value* arguments);

}  // namespace seafan
