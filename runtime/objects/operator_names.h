// The arithmetic operators, which numbers and BigInts share.
#pragma once

#include <cstdint>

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

}  // namespace seafan
