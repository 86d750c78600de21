// Hints about the operands are recorded first, since the operator may throw.
#include "runtime/interpreter/operand_hints.h"

#include "runtime/objects/bigint.h"
#include "runtime/operations/conversions.h"
#include "support/bigint_model.h"

namespace seafan {
namespace {

void add_hints(Slot& word, uint8_t hints) { word.init(Value::smi(word->as_smi() | hints)); }

Value note_result(Value result, bool was_expected_to_be_smi, Slot& hints) {
  if (was_expected_to_be_smi && !result.is_smi() && result.is_number()) add_hints(hints, operand_hint::kSmiOverflow);
  return result;
}

// Takes the exception sentinel too.
void note_bigint_sizes(std::initializer_list<Value> values, Slot& hints) {
  using namespace operand_hint;
  if ((hints->as_smi() & kAnyBigInt) == kAnyBigInt) return;
  for (const Value value : values) {
    if (value.is_exception()) continue;
    const auto* integer = value.as<BigInt>();
    add_hints(hints, (integer->is_int64() ? 0 : kBeyondInt64) | (integer->is_uint64() ? 0 : kBeyondUint64));
  }
}

Value apply_to_bigints(Runtime& rt, BinaryOperator op, BigInt* left, BigInt* right, Slot& hints) {
  const bool is_shift = op == BinaryOperator::ShiftLeft || op == BinaryOperator::ShiftRight;
  // No machine word shifts so far.
  if (is_shift && right->to_uint64() >= 64) add_hints(hints, operand_hint::kAnyBigInt);
  const Value result = BigInt::apply(rt, op, left, right);
  note_bigint_sizes({left, right, result}, hints);
  return result;
}

}  // namespace

Value apply_at_site(Runtime& rt, BinaryOperator op, Value left, Value right, Slot& hints) {
  const uint8_t seen = hint_for(left) | hint_for(right);
  add_hints(hints, seen);
  if (seen == operand_hint::kString && op == BinaryOperator::Add) {
    return as_value(String::concat(rt, left.as<String>(), right.as<String>()));
  }
  if (seen == operand_hint::kBigInt) return apply_to_bigints(rt, op, left.as<BigInt>(), right.as<BigInt>(), hints);
  const bool expects_smi = seen == operand_hint::kSmi || op == BinaryOperator::ShiftRightLogical;
  return note_result(apply_operator(rt, op, left, right), expects_smi, hints);
}

Value apply_at_site(Runtime& rt, UnaryOperator op, Value operand, Slot& hints) {
  add_hints(hints, hint_for(operand));
  const Value result = apply_operator(rt, op, operand);
  if (operand.is_bigint()) note_bigint_sizes({operand, result}, hints);
  return note_result(result, operand.is_smi(), hints);
}

Value apply_at_site(Runtime& rt, Comparison op, Value left, Value right, Slot& hints) {
  const bool is_equality = op <= Comparison::EqualStrict;
  const uint8_t seen = is_equality ? hint_for<true>(left) | hint_for<true>(right) : hint_for(left) | hint_for(right);
  add_hints(hints, seen);
  if (seen == (operand_hint::kString | operand_hint::kUninternedString)) {
    return Value::boolean(left.as<String>()->equals(rt, right.as<String>()));
  }
  if (seen == operand_hint::kBigInt) note_bigint_sizes({left, right}, hints);
  return apply_operator(rt, op, left, right);
}

Value convert_at_site(Runtime& rt, Value operand, bool allows_bigint, Slot& hints) {
  add_hints(hints, hint_for(operand));
  if (operand.is_number()) return operand;
  return allows_bigint ? to_numeric(rt, operand) : Value::number(rt, JS_TRY(to_number(rt, operand)));
}

}  // namespace seafan
