// Arithmetic on int32, 64-bit words and doubles. ir/arithmetic.cpp states the meanings.
#include "backend/llvm/lowering.h"
#include "ir/arithmetic.h"
#include "support/numbers.h"

namespace seafan {
namespace {

using Builder = llvm::IRBuilder<>;

// Dividing by poison is undefined, whatever tests it first.
Ir frozen(Builder& b, Ir divisor) { return llvm::isa<llvm::ConstantInt>(divisor) ? divisor : b.CreateFreeze(divisor); }

// 0 and -1 are the divisors on which the machine may trap.
Ir is_trapping_divisor(Builder& b, Ir divisor) {
  return b.CreateICmpULE(b.CreateAdd(divisor, b.getInt32(1)), b.getInt32(1));
}
Ir signed_divisor(Builder& b, Ir divisor) {
  return b.CreateSelect(is_trapping_divisor(b, divisor), b.getInt32(1), divisor);
}
Ir unsigned_divisor(Builder& b, Ir divisor) { return b.CreateSelect(b.CreateIsNull(divisor), b.getInt32(1), divisor); }

// A select that a constant condition leaves out altogether.
Ir select(Builder& b, Ir condition, Ir if_true, Ir if_false) {
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition);
  return !known ? b.CreateSelect(condition, if_true, if_false) : known->isOne() ? if_true : if_false;
}

}  // namespace

#define LOWER_BINARY(name, instruction) \
  LOWER(name) { return b_.Create##instruction(input(node), input(node, 1)); }
// A promise of no overflow holds where the result is used, but the op may be computed earlier, and there LLVM would
// make it poison. Only the vectorizer needs the promise, and in its loops poison reaches no branch, call or divisor.
#define LOWER_WRAPPING(name, instruction)                                         \
  LOWER(name) {                                                                   \
    return b_.Create##instruction(input(node), input(node, 1), "", false,         \
                                  node.parameter<bool>() && is_in_vector_loop()); \
  }
#define LOWER_SHIFT(name, instruction) \
  LOWER(name) { return b_.Create##instruction(input(node), b_.CreateAnd(input(node, 1), 31)); }
#define LOWER_INTRINSIC(name, intrinsic) \
  LOWER(name) { return b_.CreateUnaryIntrinsic(llvm::Intrinsic::intrinsic, input(node)); }
#define LOWER_CHECKED(name, intrinsic)                                                                    \
  LOWER(name) {                                                                                           \
    const Ir pair = b_.CreateBinaryIntrinsic(llvm::Intrinsic::intrinsic, input(node), input(node, 1));    \
    const Ir result = b_.CreateExtractValue(pair, 0);                                                     \
    check(node, [&](Outcomes outcomes) { branch(b_.CreateExtractValue(pair, 1), outcomes.inverted()); }); \
    return result;                                                                                        \
  }

LOWER_CHECKED(CheckedInt32Add, sadd_with_overflow)
LOWER_CHECKED(CheckedInt32Sub, ssub_with_overflow)

LOWER(CheckedInt32Mul) {
  const Ir pair = b_.CreateBinaryIntrinsic(llvm::Intrinsic::smul_with_overflow, input(node), input(node, 1));
  const Ir product = b_.CreateExtractValue(pair, 0);
  const Label failed = exit_label(node);
  const Label in_range = label();
  branch(b_.CreateExtractValue(pair, 1), {failed, in_range, Likelihood::Unlikely});
  place(in_range);
  if (node.parameter<bool>()) {
    rarely(b_.CreateIsNull(product), [&] {
      continue_if(b_.CreateIsNotNeg(b_.CreateOr(input(node), input(node, 1))), exit_label(node, DeoptReason::MinusZero),
                  Likelihood::Likely);
    });
  }
  return product;
}

LOWER(CheckedInt32Div) {
  const Ir dividend = input(node), divisor = input(node, 1);
  const Label failed = exit_label(node);
  rarely(b_.CreateICmpSLE(divisor, b_.getInt32(0)), [&] {
    const Ir overflows =
        b_.CreateAnd(b_.CreateICmpEQ(dividend, b_.getInt32(INT32_MIN)), b_.CreateICmpEQ(divisor, b_.getInt32(-1)));
    const Ir is_zero = b_.CreateOr(b_.CreateIsNull(divisor), b_.CreateIsNull(dividend));
    continue_if(b_.CreateNot(b_.CreateOr(is_zero, overflows)), failed, Likelihood::Likely);
  });
  const Ir quotient = b_.CreateSDiv(dividend, divisor);
  continue_if(b_.CreateICmpEQ(b_.CreateMul(quotient, divisor), dividend), failed, Likelihood::Likely);
  return quotient;
}

LOWER(CheckedInt32Mod) {
  const Ir dividend = input(node), divisor = input(node, 1);
  const Label failed = exit_label(node);
  const auto usual = [&] { return b_.CreateURem(dividend, divisor); };
  const auto unusual = [&] {
    const Ir rest = b_.CreateSRem(dividend, signed_divisor(b_, divisor));
    const Ir is_minus_zero = b_.CreateAnd(b_.CreateIsNull(rest), b_.CreateIsNeg(dividend));
    continue_if(b_.CreateNot(b_.CreateOr(is_minus_zero, b_.CreateIsNull(divisor))), failed, Likelihood::Likely);
    return rest;
  };
  return choose(b_.CreateAnd(b_.CreateIsNotNeg(dividend), b_.CreateICmpSGT(divisor, b_.getInt32(0))),
                Likelihood::Likely, usual, unusual);
}

LOWER(CheckBounds) {
  exit_unless(node, b_.CreateICmpULT(input(node), input(node, 1)));
  return input(node);
}

LOWER_WRAPPING(Int32Add, Add)
LOWER_WRAPPING(Int32Sub, Sub)
LOWER_WRAPPING(Int32Mul, Mul)

// Dividing by 0 or -1 gives what multiplying does.
LOWER(Int32Div) {
  const Ir dividend = input(node), divisor = frozen(b_, input(node, 1));
  return select(b_, is_trapping_divisor(b_, divisor), b_.CreateMul(dividend, divisor),
                b_.CreateSDiv(dividend, signed_divisor(b_, divisor)));
}

LOWER(Int32Mod) { return b_.CreateSRem(input(node), signed_divisor(b_, frozen(b_, input(node, 1)))); }

LOWER(Uint32Div) {
  const Ir divisor = frozen(b_, input(node, 1));
  return select(b_, b_.CreateIsNull(divisor), b_.getInt32(0),
                b_.CreateUDiv(input(node), unsigned_divisor(b_, divisor)));
}

LOWER(Uint32Mod) { return b_.CreateURem(input(node), unsigned_divisor(b_, frozen(b_, input(node, 1)))); }
LOWER_BINARY(Int32Or, Or)
LOWER_BINARY(Int32Xor, Xor)
LOWER_BINARY(Int32And, And)
LOWER_SHIFT(Int32ShiftLeft, Shl)
LOWER_SHIFT(Int32ShiftRight, AShr)
LOWER_SHIFT(Int32ShiftRightLogical, LShr)
LOWER(Int32CountLeadingZeros) { return b_.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, input(node), b_.getFalse()); }
LOWER_BINARY(Int32Equal, ICmpEQ)
LOWER_BINARY(Int32LessThan, ICmpSLT)
LOWER_BINARY(Int32LessThanOrEqual, ICmpSLE)
LOWER_BINARY(Uint32LessThan, ICmpULT)

LOWER(SignExtend) { return b_.CreateSExt(input(node), b_.getInt64Ty()); }
LOWER_BINARY(WordAdd, Add)
LOWER_BINARY(WordSub, Sub)
LOWER_BINARY(WordMul, Mul)
LOWER_BINARY(WordBelow, ICmpULT)
LOWER(WordIsInt32) {
  return b_.CreateICmpEQ(b_.CreateSExt(b_.CreateTrunc(input(node), b_.getInt32Ty()), b_.getInt64Ty()), input(node));
}

LOWER_BINARY(Float64Add, FAdd)
LOWER_BINARY(Float64Sub, FSub)
LOWER_BINARY(Float64Mul, FMul)
LOWER_BINARY(Float64Div, FDiv)
LOWER(Float64Mod) { return call(number_modulo, {input(node), input(node, 1)}); }
LOWER(Float64Pow) { return call(number_power, {input(node), input(node, 1)}); }
LOWER(Float64Min) { return b_.CreateMinimum(input(node), input(node, 1)); }
LOWER(Float64Max) { return b_.CreateMaximum(input(node), input(node, 1)); }
LOWER(Float64Negate) { return b_.CreateFNeg(input(node)); }
LOWER_INTRINSIC(Float64Abs, fabs)
LOWER_INTRINSIC(Float64Sqrt, sqrt)
LOWER_INTRINSIC(Float64Floor, floor)
LOWER_INTRINSIC(Float64Ceil, ceil)
LOWER_INTRINSIC(Float64Trunc, trunc)

// Going up first keeps the sign of -0.
LOWER(Float64Round) {
  const auto number = [&](double constant) { return llvm::ConstantFP::get(b_.getDoubleTy(), constant); };
  const Ir up = b_.CreateUnaryIntrinsic(llvm::Intrinsic::ceil, input(node));
  return b_.CreateSelect(b_.CreateFCmpOGT(b_.CreateFSub(up, number(0.5)), input(node)), b_.CreateFSub(up, number(1)),
                         up);
}

LOWER(Float64Fround) { return b_.CreateFPExt(b_.CreateFPTrunc(input(node), b_.getFloatTy()), b_.getDoubleTy()); }
LOWER(Float64Math) { return call(find_math_function(facts_[node.parameter<TextId>()]), {input(node)}); }
LOWER_BINARY(Float64Equal, FCmpOEQ)
LOWER_BINARY(Float64LessThan, FCmpOLT)
LOWER_BINARY(Float64LessThanOrEqual, FCmpOLE)
LOWER(Float64IsHole) {
  return b_.CreateICmpEQ(b_.CreateBitCast(input(node), b_.getInt64Ty()), word(tagging::kHoleNaN));
}

}  // namespace seafan
