// What each operator means for any operands. Every tier's slow path ends here.
#pragma once

#include "runtime/objects/maybe.h"

namespace seafan {

// In the order of their bytecodes.
enum class BinaryOperator : uint8_t {
  Add,
  Sub,
  Mul,
  Div,
  Mod,
  Exp,
  BitwiseOr,
  BitwiseXor,
  BitwiseAnd,
  ShiftLeft,
  ShiftRight,
  ShiftRightLogical,
};
enum class UnaryOperator : uint8_t { Inc, Dec, Negate, BitwiseNot };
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
