// Arithmetic. Smis and immediate doubles are handled here, and anything else by apply_at_site.
#pragma once

#include "runtime/interpreter/caches/named_access.h"
#include "runtime/interpreter/handlers/step.h"
#include "runtime/interpreter/operand_hints.h"

namespace seafan::interpreter {

inline bool are_smis(Value left, Value right) { return Value::from_bits(left.bits() | right.bits()).is_smi(); }

// Two unboxed numbers of which at least one was a double.
struct Doubles {
  // For values that are not both Smis.
  [[gnu::always_inline]] bool unpack(Value first, Value second) {
    if (first.is_immediate_double()) [[likely]] {
      left = first.as_immediate_double();
      if (second.is_immediate_double()) [[likely]] {
        right = second.as_immediate_double();
        hints = operand_hint::kDouble;
        return true;
      }
      right = second.as_smi();
      return second.is_smi();
    }
    left = first.as_smi();
    right = second.as_immediate_double();
    return first.is_smi() && second.is_immediate_double();
  }

  double left;
  double right;
  uint8_t hints = operand_hint::kDouble | operand_hint::kSmi;
};

// False if the result is no Smi.
template <BinaryOperator op>
[[gnu::always_inline]] inline bool apply_to_smis(Value first, Value second, Value& result) {
  using enum BinaryOperator;
  // A Smi's word is its integer times 2^32, so whole words add, subtract and overflow as the integers do.
  const auto first_word = static_cast<int64_t>(first.bits());
  const auto second_word = static_cast<int64_t>(second.bits());
  const int32_t left = first.as_smi();
  const int32_t right = second.as_smi();
  int64_t word = 0;
  bool is_exact = true;
  if constexpr (op == Add) {
    is_exact = !__builtin_add_overflow(first_word, second_word, &word);
  } else if constexpr (op == Sub) {
    is_exact = !__builtin_sub_overflow(first_word, second_word, &word);
  } else if constexpr (op == Mul) {
    is_exact = !__builtin_mul_overflow(first_word, int64_t{right}, &word) && (word != 0 || (left | right) >= 0);
  } else if constexpr (op == Div) {
    if (right <= 0 || left % right != 0) return false;
    word = int64_t{left / right} << tagging::kSmiShift;
  } else if constexpr (op == Mod) {
    if (right <= 0 || left < 0) return false;
    word = int64_t{left % right} << tagging::kSmiShift;
  } else if constexpr (op == Exp) {
    return false;
  } else if constexpr (op <= BitwiseAnd) {
    word = op == BitwiseOr    ? first_word | second_word
           : op == BitwiseXor ? first_word ^ second_word
                              : first_word & second_word;
  } else if constexpr (op == ShiftLeft) {
    word = first_word << (right & 31);
  } else if constexpr (op == ShiftRight) {
    word = int64_t{left >> (right & 31)} << tagging::kSmiShift;
  } else {
    word = int64_t{static_cast<uint32_t>(left) >> (right & 31)} << tagging::kSmiShift;
    is_exact = word >= 0;
  }
  result = Value::from_bits(word);
  return is_exact;
}

// False if it takes more than a few instructions, or the result is a heap number.
template <BinaryOperator op>
[[gnu::always_inline]] inline bool apply_to_doubles(double left, double right, Value& result) {
  using enum BinaryOperator;
  if constexpr (op <= Div) {
    return encode_double(op == Add   ? left + right
                         : op == Sub ? left - right
                         : op == Mul ? left * right
                                     : left / right,
                         result);
  } else if constexpr (op >= BitwiseOr) {
    if (!(__builtin_fabs(left) < 0x1p63 && __builtin_fabs(right) < 0x1p63)) return false;
    const auto wrap = [](double number) { return Value::smi(static_cast<int32_t>(static_cast<int64_t>(number))); };
    return apply_to_smis<op>(wrap(left), wrap(right), result);
  }
  return false;
}

template <BinaryOperator op, class AnyStep>
[[gnu::always_inline]] inline Outcome binary_operation(AnyStep step, Value left, Value right) {
  Value result;
  if (are_smis(left, right)) [[likely]] {
    if (apply_to_smis<op>(left, right, result)) [[likely]] {
      step.add_hints(operand_hint::kSmi);
      return step.load(result);
    }
    // Hashes and random number generators overflow all the time. The double is exact, or rounded as it should be.
    bool is_double = false;
    if (op == BinaryOperator::ShiftRightLogical) {
      is_double = encode_double(static_cast<uint32_t>(result.as_smi()), result);
    } else if (op < BinaryOperator::Div || (op == BinaryOperator::Div && right.as_smi() > 0)) {
      is_double = apply_to_doubles<op>(left.as_smi(), right.as_smi(), result);
    }
    if (is_double) step.add_hints(operand_hint::kSmi | operand_hint::kSmiOverflow);
    return step.load_if(is_double, result);
  }
  Doubles doubles;
  if (!doubles.unpack(left, right) || !apply_to_doubles<op>(doubles.left, doubles.right, result)) [[unlikely]]
    return Outcome::Missed;
  step.add_hints(doubles.hints);
  return step.load(result);
}

template <Bytecode bytecode>
constexpr auto kBinaryOperator = static_cast<BinaryOperator>(
    distance_from<bytecode>(bytecode < Bytecode::AddSmi ? Bytecode::Add : Bytecode::AddSmi));

HANDLERS(Add, ShiftRightLogical) { return binary_operation<kBinaryOperator<bytecode>>(step, step.reg(0), step.acc); }
SLOW_PATHS(Add, ShiftRightLogical) {
  return step.load_checked(
      apply_at_site(step.runtime(), kBinaryOperator<bytecode>, step.reg(0), step.acc, step.site().word()));
}

HANDLERS(AddSmi, ShiftRightLogicalSmi) {
  return binary_operation<kBinaryOperator<bytecode>>(step, step.acc, Value::smi(step.signed_operand(0)));
}
SLOW_PATHS(AddSmi, ShiftRightLogicalSmi) {
  const Value right = Value::smi(step.signed_operand(0));
  return step.load_checked(
      apply_at_site(step.runtime(), kBinaryOperator<bytecode>, step.acc, right, step.site().word()));
}

HANDLER(Inc) { return binary_operation<BinaryOperator::Add>(step, step.acc, Value::smi(1)); }
HANDLER(Dec) { return binary_operation<BinaryOperator::Sub>(step, step.acc, Value::smi(1)); }
HANDLER(Negate) { return binary_operation<BinaryOperator::Mul>(step, step.acc, Value::smi(-1)); }
HANDLER(BitwiseNot) { return binary_operation<BinaryOperator::BitwiseXor>(step, step.acc, Value::smi(-1)); }
SLOW_PATHS(Inc, BitwiseNot) {
  constexpr auto op = static_cast<UnaryOperator>(distance_from<bytecode>(Bytecode::Inc));
  return step.load_checked(apply_at_site(step.runtime(), op, step.acc, step.site().word()));
}

HANDLERS(ToNumber, ToNumeric) {
  if (!step.acc.is_smi() && !step.acc.is_immediate_double()) [[unlikely]]
    return Outcome::Missed;
  step.add_hints(step.acc.is_smi() ? operand_hint::kSmi : operand_hint::kDouble);
  return Outcome::Next;
}
SLOW_PATHS(ToNumber, ToNumeric) {
  return step.load_checked(
      convert_at_site(step.runtime(), step.acc, bytecode == Bytecode::ToNumeric, step.site().word()));
}

}  // namespace seafan::interpreter
