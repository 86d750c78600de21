// Arithmetic. Smis and immediate doubles are handled here; anything else, and any overflow, by apply_at_site.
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

// The hole if it takes more than a few instructions, or the result is a heap number.
template <BinaryOperator op>
[[gnu::always_inline]] inline Value apply_to_doubles(double left, double right) {
  using enum BinaryOperator;
  if constexpr (op <= Div) {
    return immediate_double(op == Add   ? left + right
                            : op == Sub ? left - right
                            : op == Mul ? left * right
                                        : left / right);
  } else if constexpr (op >= BitwiseOr) {
    if (!(__builtin_fabs(left) < 0x1p63 && __builtin_fabs(right) < 0x1p63)) return Value::hole();
    const auto wrap = [](double number) { return Value::smi(static_cast<int32_t>(static_cast<int64_t>(number))); };
    Value result;
    return apply_to_smis<op>(wrap(left), wrap(right), result) ? result : Value::hole();
  }
  return Value::hole();
}

template <BinaryOperator op, class AnyStep>
[[gnu::always_inline]] inline Outcome binary_operation(AnyStep step, Value left, Value right) {
  Value result;
  if (are_smis(left, right)) [[likely]] {
    if (apply_to_smis<op>(left, right, result)) [[likely]] {
      step.add_hints(operand_hint::kSmi);
      return step.load(result);
    }
  } else if (Doubles doubles; doubles.unpack(left, right)) [[likely]] {
    result = apply_to_doubles<op>(doubles.left, doubles.right);
    if (!result.is_hole()) [[likely]] {
      step.add_hints(doubles.hints);
      return step.load(result);
    }
  }
  return step.load_checked(apply_at_site(step.runtime(), op, left, right, step.site().word()));
}

HANDLERS(Add, ShiftRightLogical) {
  constexpr auto op = static_cast<BinaryOperator>(distance_from<bytecode>(Bytecode::Add));
  return binary_operation<op>(step, step.reg(0), step.acc);
}

HANDLERS(AddSmi, ShiftRightLogicalSmi) {
  constexpr auto op = static_cast<BinaryOperator>(distance_from<bytecode>(Bytecode::AddSmi));
  return binary_operation<op>(step, step.acc, Value::smi(step.signed_operand(0)));
}

HANDLERS(Inc, BitwiseNot) {
  constexpr auto op = static_cast<UnaryOperator>(distance_from<bytecode>(Bytecode::Inc));
  // Each is a binary operator with 1 or -1 on its right.
  constexpr BinaryOperator kAsBinary[] = {BinaryOperator::Add, BinaryOperator::Sub, BinaryOperator::Mul,
                                          BinaryOperator::BitwiseXor};
  constexpr BinaryOperator binary = kAsBinary[static_cast<int>(op)];
  constexpr int32_t right = op <= UnaryOperator::Dec ? 1 : -1;
  Value result;
  if (step.acc.is_smi() && apply_to_smis<binary>(step.acc, Value::smi(right), result)) [[likely]] {
    step.add_hints(operand_hint::kSmi);
    return step.load(result);
  }
  if (step.acc.is_immediate_double()) {
    result = apply_to_doubles<binary>(step.acc.as_immediate_double(), right);
    step.add_hints(operand_hint::kDouble);
    if (!result.is_hole()) return step.load(result);
  }
  return step.load_checked(apply_at_site(step.runtime(), op, step.acc, step.site().word()));
}

HANDLERS(ToNumber, ToNumeric) {
  if (step.acc.is_smi() || step.acc.is_immediate_double()) [[likely]] {
    step.add_hints(step.acc.is_smi() ? operand_hint::kSmi : operand_hint::kDouble);
    return Outcome::Next;
  }
  return step.load_checked(
      convert_at_site(step.runtime(), step.acc, bytecode == Bytecode::ToNumeric, step.site().word()));
}

}  // namespace seafan::interpreter
