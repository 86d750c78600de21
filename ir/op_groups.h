// Named sets of ops, for code that treats several alike. They hold whatever the order of the op table.
#pragma once

#include <array>
#include <initializer_list>

#include "ir/ops.h"

namespace seafan {

class OpSet {
 public:
  constexpr OpSet(std::initializer_list<Op> ops) {
    for (Op op : ops) members_[static_cast<size_t>(op)] = true;
  }

  constexpr bool has(Op op) const { return members_[static_cast<size_t>(op)]; }
  constexpr OpSet operator|(OpSet other) const {
    for (size_t i = 0; i < kOpCount; ++i) other.members_[i] |= members_[i];
    return other;
  }

 private:
  std::array<bool, kOpCount> members_{};
};

namespace ops {

using enum Op;

inline constexpr OpSet kConstants{Constant, Int32Constant, Float64Constant, BoolConstant, WordConstant};

// Of the generic ops.
inline constexpr OpSet kBitwiseOperators{JSBitwiseOr, JSBitwiseXor, JSBitwiseAnd,
                                         JSShiftLeft, JSShiftRight, JSShiftRightLogical};
inline constexpr OpSet kBinaryOperators = kBitwiseOperators | OpSet{JSAdd, JSSub, JSMul, JSDiv, JSMod, JSExp};
inline constexpr OpSet kUnaryOperators{JSInc, JSDec, JSNegate, JSBitwiseNot};
inline constexpr OpSet kComparisons{JSEqual,       JSEqualStrict,     JSLessThan,
                                    JSGreaterThan, JSLessThanOrEqual, JSGreaterThanOrEqual};
inline constexpr OpSet kWithOperandHints =
    kBinaryOperators | kUnaryOperators | kComparisons | OpSet{JSToNumber, JSToNumeric};
inline constexpr OpSet kCalls{JSCall, JSCallWithSpread, JSCallWithArrayLike, JSConstruct, JSConstructWithArrayLike};
inline constexpr OpSet kArgumentLists{JSCreateStrictArguments, JSCreateSloppyArguments, JSCreateRestParameter};
inline constexpr OpSet kLiterals{JSCreateObject,        JSCreateEmptyObject,       JSCreateArray,
                                 JSCreateConstantArray, JSCreateArrayFromIterable, JSCreateRegExp,
                                 JSGetTemplateObject};

// Of the typed ops.
inline constexpr OpSet kBigIntBoxes{BoxInt64, BoxUint64};
inline constexpr OpSet kBigIntArithmetic{BigIntAdd, BigIntSub, BigIntMul, BigIntDiv,       BigIntMod,
                                         BigIntOr,  BigIntXor, BigIntAnd, BigIntShiftLeft, BigIntShiftRight};
// Where only frame states use one of these, their exits compute it.
inline constexpr OpSet kComputedAtExits = kBigIntArithmetic | OpSet{StringJoin};

}  // namespace ops

}  // namespace seafan
