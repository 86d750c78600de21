// Operators that record what their operands were: the slow paths behind the interpreter's arithmetic and tests.
#pragma once

#include "runtime/interpreter/feedback.h"
#include "runtime/operations/operators.h"

namespace seafan {

// With kUninternedString only for an equality test.
template <bool is_equality = false>
[[gnu::always_inline]] inline uint8_t hint_for(Value value) {
  using namespace operand_hint;
  if (!value.is_cell()) return value.is_smi() ? kSmi : value.is_immediate_double() ? kDouble : kOddball;
  const CellKind kind = value.as_cell()->kind;
  if (kind == CellKind::String) {
    return is_equality && !value.as<String>()->is_interned() ? kString | kUninternedString : kString;
  }
  return kind >= CellKind::Symbol ? kObject : kind == CellKind::BigInt ? kBigInt : kDouble;
}

Value apply_at_site(Runtime& rt, BinaryOperator op, Value left, Value right, Slot& hints);
Value apply_at_site(Runtime& rt, UnaryOperator op, Value operand, Slot& hints);
Value apply_at_site(Runtime& rt, Comparison op, Value left, Value right, Slot& hints);
Value convert_at_site(Runtime& rt, Value operand, bool allows_bigint, Slot& hints);

}  // namespace seafan
