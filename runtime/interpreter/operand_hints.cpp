// Hints about the operands are recorded first, since the operator may throw.
#include "runtime/interpreter/operand_hints.h"

#include "runtime/operations/conversions.h"

namespace seafan {
namespace {

void add_hints(Slot& word, uint8_t hints) { word.init(Value::smi(word->as_smi() | hints)); }

Value note_result(Value result, bool was_expected_to_be_smi, Slot& hints) {
  if (was_expected_to_be_smi && !result.is_smi() && result.is_number()) add_hints(hints, operand_hint::kSmiOverflow);
  return result;
}

}  // namespace

Value apply_at_site(Runtime& rt, BinaryOperator op, Value left, Value right, Slot& hints) {
  const uint8_t seen = hint_for(left) | hint_for(right);
  add_hints(hints, seen);
  if (seen == operand_hint::kString && op == BinaryOperator::Add) {
    return as_value(String::concat(rt, left.as<String>(), right.as<String>()));
  }
  const bool expects_smi = seen == operand_hint::kSmi || op == BinaryOperator::ShiftRightLogical;
  return note_result(apply_operator(rt, op, left, right), expects_smi, hints);
}

Value apply_at_site(Runtime& rt, UnaryOperator op, Value operand, Slot& hints) {
  add_hints(hints, hint_for(operand));
  return note_result(apply_operator(rt, op, operand), operand.is_smi(), hints);
}

Value apply_at_site(Runtime& rt, Comparison op, Value left, Value right, Slot& hints) {
  const bool is_equality = op <= Comparison::EqualStrict;
  const uint8_t seen = is_equality ? hint_for<true>(left) | hint_for<true>(right) : hint_for(left) | hint_for(right);
  add_hints(hints, seen);
  if (seen == (operand_hint::kString | operand_hint::kUninternedString)) {
    return Value::boolean(left.as<String>()->equals(rt, right.as<String>()));
  }
  return apply_operator(rt, op, left, right);
}

Value convert_at_site(Runtime& rt, Value operand, bool allows_bigint, Slot& hints) {
  add_hints(hints, hint_for(operand));
  if (operand.is_number()) return operand;
  return allows_bigint ? to_numeric(rt, operand) : Value::number(rt, JS_TRY(to_number(rt, operand)));
}

}  // namespace seafan
