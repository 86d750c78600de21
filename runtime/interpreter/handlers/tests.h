// Comparisons, tests of type and conversions.
#pragma once

#include "runtime/interpreter/caches/call_sites.h"
#include "runtime/interpreter/handlers/arithmetic.h"
#include "runtime/operations/conversions.h"

namespace seafan::interpreter {

template <Comparison op, class Number>
bool compare(Number left, Number right) {
  switch (op) {
    case Comparison::Equal:
    case Comparison::EqualStrict: return left == right;
    case Comparison::LessThan: return left < right;
    case Comparison::GreaterThan: return left > right;
    case Comparison::LessThanOrEqual: return left <= right;
    case Comparison::GreaterThanOrEqual: return left >= right;
  }
}

// Whether values with these hints are equal just when they are the same word.
template <Comparison op>
[[gnu::always_inline]] inline bool compares_by_identity(uint8_t hints, Value left, Value right) {
  using namespace operand_hint;
  if (op == Comparison::EqualStrict) return !(hints & (kDouble | kBigInt | kUninternedString));
  return hints == kString || (left.is_object() && right.is_object());
}

// ToBoolean, except for the rarer cells, which miss.
template <class Use>
[[gnu::always_inline]] inline Outcome with_truth(Value value, Use use) {
  if (value.is_boolean()) return use(value.is_true());
  if (value.is_cell()) {
    if (is_object_kind(value.as_cell()->kind)) return use(true);
    return value.is_string() ? use(value.as<String>()->length() != 0) : Outcome::Missed;
  }
  if (value.is_smi()) return use(value != Value::smi(0));
  return use(value.is_immediate_double() && __builtin_fabs(value.as_immediate_double()) > 0);
}

HANDLERS(TestEqual, TestGreaterThanOrEqual) {
  constexpr auto op = static_cast<Comparison>(distance_from<bytecode>(Bytecode::TestEqual));
  const Value left = step.reg(0);
  const Value right = step.acc;
  if (are_smis(left, right)) [[likely]] {
    step.add_hints(operand_hint::kSmi);
    return step.finish_test(compare<op>(static_cast<int64_t>(left.bits()), static_cast<int64_t>(right.bits())));
  }
  if (Doubles doubles; doubles.unpack(left, right)) {
    step.add_hints(doubles.hints);
    return step.finish_test(compare<op>(doubles.left, doubles.right));
  }
  if constexpr (op <= Comparison::EqualStrict) {
    const uint8_t hints = hint_for<true>(left) | hint_for<true>(right);
    if (compares_by_identity<op>(hints, left, right)) {
      step.add_hints(hints);
      return step.finish_test(left == right);
    }
    if (op == Comparison::Equal && (left.is_nullish() || right.is_nullish())) {
      step.add_hints(hints);
      return step.finish_test(left.is_nullish() && right.is_nullish());
    }
  }
  return Outcome::Missed;
}
SLOW_PATHS(TestEqual, TestGreaterThanOrEqual) {
  constexpr auto op = static_cast<Comparison>(distance_from<bytecode>(Bytecode::TestEqual));
  return step.load_checked(apply_at_site(step.runtime(), op, step.reg(0), step.acc, step.site().word()));
}

HANDLER(TestReferenceEqual) { return step.load_boolean(step.reg(0) == step.acc); }
HANDLER(TestUndetectable) { return step.finish_test(step.acc.is_nullish()); }
HANDLER(TestNull) { return step.finish_test(step.acc.is_null()); }
HANDLER(TestUndefined) { return step.finish_test(step.acc.is_undefined()); }
HANDLER(TestTypeOf) { return step.finish_test(type_of(step.acc) == static_cast<TypeofResult>(step.operand(0))); }

HANDLER(TestInstanceOf) {
  if (!count_expected_call(step.site(), step.acc)) record_call(step.runtime(), step.acc, step.site());
  return step.load_checked(instance_of(step.runtime(), step.reg(0), step.acc));
}

HANDLER(LogicalNot) { return step.load(Value::from_bits(step.acc.bits() ^ tagging::kPairBit)); }
HANDLER(ToBooleanLogicalNot) {
  return with_truth(step.acc, [&](bool truth) { return step.load_boolean(!truth); });
}
SLOW_PATH(ToBooleanLogicalNot) { return step.load_boolean(!to_boolean(step.acc)); }

HANDLER(TypeOf) { return step.load(type_name(step.runtime(), type_of(step.acc))); }

HANDLER(ToString) {
  return step.acc.is_string() ? Outcome::Next : step.load_checked(as_value(to_string(step.runtime(), step.acc)));
}

HANDLER(ToName) { return step.load_checked(to_name(step.runtime(), step.acc)); }

HANDLER(ToObject) {
  return step.acc.is_object() ? Outcome::Next : step.load_checked(as_value(to_object(step.runtime(), step.acc)));
}

}  // namespace seafan::interpreter
