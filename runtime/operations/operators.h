// What each operator means for any operands. Every tier's slow path ends here.
#pragma once

#include "runtime/objects/maybe.h"
#include "runtime/objects/operator_names.h"

namespace seafan {

enum class Comparison : uint8_t { Equal, EqualStrict, LessThan, GreaterThan, LessThanOrEqual, GreaterThanOrEqual };

Value apply_operator(Runtime& rt, BinaryOperator op, Value left, Value right);
Value apply_operator(Runtime& rt, UnaryOperator op, Value operand);
// These give true, false or the exception sentinel.
Value apply_operator(Runtime& rt, Comparison op, Value left, Value right);
Value instance_of(Runtime& rt, Value value, Value constructor);
// Whether it is Function.prototype[Symbol.hasInstance].
bool is_default_has_instance(Runtime& rt, Value method);
Value ordinary_has_instance(Runtime& rt, Value constructor, Value value);
Value has_in(Runtime& rt, Value key, Value object);
Value delete_from(Runtime& rt, Value object, Value key, bool is_strict);

}  // namespace seafan
