// What each machine op that only computes does: the one statement of it, for folding and for the graph interpreter.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <optional>

#include "ir/ops.h"
#include "support/numbers.h"

namespace seafan {

// A value of any representation. An Int32 is sign-extended, and a Bool is 0 or 1.
struct Bits {
  Bits() = default;
  Bits(double number) : word(std::bit_cast<uint64_t>(number)) {}
  Bits(uint32_t integer) : Bits(static_cast<int32_t>(integer)) {}
  Bits(std::integral auto integer) : word(static_cast<uint64_t>(integer)) {}

  int32_t int32() const { return static_cast<int32_t>(word); }
  double float64() const { return std::bit_cast<double>(word); }

  uint64_t word = 0;
};

// Empty if the op deoptimizes, or does more than compute on one or two inputs. Inline, so that a switch around it
// becomes one.
[[gnu::always_inline]] inline std::optional<Bits> compute(Op op, Bits first, Bits second) {
  const uint64_t a = first.word, b = second.word;
  const int64_t i = first.int32(), j = second.int32();
  const auto u = static_cast<uint32_t>(a), v = static_cast<uint32_t>(b);
  const double x = first.float64(), y = second.float64();
  const auto unless_too_large = [](int64_t exact) {
    return exact == static_cast<int32_t>(exact) ? std::optional<Bits>(exact) : std::nullopt;
  };
  switch (op) {
    case Op::Not: return !a;
    case Op::And: return a && b;
    case Op::Or: return a || b;

    case Op::CheckedInt32Add: return unless_too_large(i + j);
    case Op::CheckedInt32Sub: return unless_too_large(i - j);
    case Op::CheckedInt32Product: return unless_too_large(i * j);
    case Op::Int32Add: return u + v;
    case Op::Int32Sub: return u - v;
    case Op::Int32Mul: return u * v;
    case Op::Int32Div: return static_cast<int32_t>(j ? i / j : 0);
    case Op::Int32Mod: return j ? i % j : 0;
    case Op::Uint32Div: return v ? u / v : 0;
    case Op::Uint32Mod: return v ? u % v : 0;
    case Op::Int32Or: return u | v;
    case Op::Int32Xor: return u ^ v;
    case Op::Int32And: return u & v;
    case Op::Int32ShiftLeft: return u << (v & 31);
    case Op::Int32ShiftRight: return i >> (v & 31);
    case Op::Int32ShiftRightLogical: return u >> (v & 31);
    case Op::Int32CountLeadingZeros: return std::countl_zero(u);
    case Op::Int32Equal: return i == j;
    case Op::Int32LessThan: return i < j;
    case Op::Int32LessThanOrEqual: return i <= j;
    case Op::Uint32LessThan: return u < v;

    case Op::SignExtend:
    case Op::WordToInt32: return i;
    case Op::ZeroExtend: return uint64_t{u};
    case Op::AsTagged:
    case Op::Float64Bits:
    case Op::Float64FromBits: return a;
    case Op::WordAdd: return a + b;
    case Op::WordSub: return a - b;
    case Op::WordMul: return a * b;
    case Op::WordOr: return a | b;
    case Op::WordXor: return a ^ b;
    case Op::WordAnd: return a & b;
    case Op::WordShiftLeft: return a << (b & 63);
    case Op::WordShiftRight: return a >> (b & 63);
    case Op::WordRotateLeft: return std::rotl(a, static_cast<int>(b & 63));
    case Op::WordEqual: return a == b;
    case Op::WordOverlaps: return (a & b) != 0;
    case Op::WordBelow: return a < b;

    case Op::Int32ToFloat64: return static_cast<double>(i);
    case Op::Uint32ToFloat64: return static_cast<double>(u);
    case Op::Float64ToInt32: return std::fabs(x) < 0x1p31 ? static_cast<int32_t>(x) : INT32_MIN;
    case Op::Float64ToWord: return std::fabs(x) < 0x1p63 ? static_cast<int64_t>(x) : INT64_MIN;
    case Op::Float64Add: return x + y;
    case Op::Float64Sub: return x - y;
    case Op::Float64Mul: return x * y;
    case Op::Float64Div: return x / y;
    case Op::Float64Min: return number_min(x, y);
    case Op::Float64Max: return number_max(x, y);
    case Op::Float64Negate: return -x;
    case Op::Float64Abs: return std::fabs(x);
    case Op::Float64Sqrt: return std::sqrt(x);
    case Op::Float64Floor: return std::floor(x);
    case Op::Float64Ceil: return std::ceil(x);
    case Op::Float64Trunc: return std::trunc(x);
    case Op::Float64RoundEven: return std::nearbyint(x);
    case Op::Float64Fround: return static_cast<double>(static_cast<float>(x));
    case Op::Float64Equal: return x == y;
    case Op::Float64LessThan: return x < y;
    case Op::Float64LessThanOrEqual: return x <= y;

#define GENERIC_OP(name, ...) case Op::name:
#define TYPED_OP(name, ...) case Op::name:
#include "ir/ops.def"
      // clang-format off
    case Op::Start: case Op::Dead: case Op::Merge: case Op::Loop: case Op::IfTrue: case Op::IfFalse: case Op::Branch:
    case Op::Return: case Op::Deoptimize: case Op::ExitLoop: case Op::Unreachable: case Op::Phi: case Op::IsException:
    case Op::Parameter: case Op::Constant: case Op::Int32Constant: case Op::Float64Constant: case Op::BoolConstant:
    case Op::WordConstant: case Op::Select: case Op::FrameState: case Op::VirtualObject: case Op::ExitUnless:
    case Op::Load: case Op::LoadAt: case Op::Store: case Op::StoreAt: case Op::KeepAlive: case Op::CallHelper:
    case Op::CallRegisters: case Op::CallEntry: case Op::OwnEntry:
      break;
      // clang-format on
  }
  return std::nullopt;
}

}  // namespace seafan
