// Arithmetic on int32, 64-bit words and doubles. ir/compute.h states the meanings.
#include "backend/llvm/translation.h"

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

#define TRANSLATE_BINARY(name, instruction) \
  TRANSLATE(name) { return b_.Create##instruction(input(node), input(node, 1)); }
// A promise of no overflow holds where the result is used, but the op may be computed earlier, and there LLVM would
// make it poison. Only the vectorizer needs the promise, and in its loops poison reaches no branch, call or divisor.
#define TRANSLATE_WRAPPING(name, instruction)                                     \
  TRANSLATE(name) {                                                               \
    return b_.Create##instruction(input(node), input(node, 1), "", false,         \
                                  node.cannot_overflow() && is_in_vector_loop()); \
  }
#define TRANSLATE_SHIFT(name, instruction, mask) \
  TRANSLATE(name) { return b_.Create##instruction(input(node), b_.CreateAnd(input(node, 1), mask)); }
#define TRANSLATE_CAST(name, instruction) \
  TRANSLATE(name) { return b_.Create##instruction(input(node), type_of(node.rep())); }
#define TRANSLATE_INTRINSIC(name, intrinsic) \
  TRANSLATE(name) { return b_.CreateUnaryIntrinsic(llvm::Intrinsic::intrinsic, input(node)); }
#define TRANSLATE_CHECKED(name, intrinsic)                                                             \
  TRANSLATE(name) {                                                                                    \
    const Ir pair = b_.CreateBinaryIntrinsic(llvm::Intrinsic::intrinsic, input(node), input(node, 1)); \
    const Ir result = b_.CreateExtractValue(pair, 0);                                                  \
    const Label failed = exit_label(node), passed = label();                                           \
    branch(b_.CreateExtractValue(pair, 1), failed, passed, Likelihood::Unlikely);                      \
    place(passed);                                                                                     \
    return result;                                                                                     \
  }

TRANSLATE(Not) { return b_.CreateNot(input(node)); }
TRANSLATE_BINARY(And, And)
TRANSLATE_BINARY(Or, Or)

TRANSLATE_CHECKED(CheckedInt32Add, sadd_with_overflow)
TRANSLATE_CHECKED(CheckedInt32Sub, ssub_with_overflow)
TRANSLATE_CHECKED(CheckedInt32Product, smul_with_overflow)
TRANSLATE_WRAPPING(Int32Add, Add)
TRANSLATE_WRAPPING(Int32Sub, Sub)
TRANSLATE_WRAPPING(Int32Mul, Mul)

// Dividing by 0 or -1 gives what multiplying does.
TRANSLATE(Int32Div) {
  const Ir dividend = input(node), divisor = frozen(b_, input(node, 1));
  return select(b_, is_trapping_divisor(b_, divisor), b_.CreateMul(dividend, divisor),
                b_.CreateSDiv(dividend, signed_divisor(b_, divisor)));
}

TRANSLATE(Int32Mod) { return b_.CreateSRem(input(node), signed_divisor(b_, frozen(b_, input(node, 1)))); }

TRANSLATE(Uint32Div) {
  const Ir divisor = frozen(b_, input(node, 1));
  return select(b_, b_.CreateIsNull(divisor), b_.getInt32(0),
                b_.CreateUDiv(input(node), unsigned_divisor(b_, divisor)));
}

TRANSLATE(Uint32Mod) { return b_.CreateURem(input(node), unsigned_divisor(b_, frozen(b_, input(node, 1)))); }
TRANSLATE_BINARY(Int32Or, Or)
TRANSLATE_BINARY(Int32Xor, Xor)
TRANSLATE_BINARY(Int32And, And)
TRANSLATE_SHIFT(Int32ShiftLeft, Shl, 31)
TRANSLATE_SHIFT(Int32ShiftRight, AShr, 31)
TRANSLATE_SHIFT(Int32ShiftRightLogical, LShr, 31)
TRANSLATE(Int32CountLeadingZeros) {
  return b_.CreateBinaryIntrinsic(llvm::Intrinsic::ctlz, input(node), b_.getFalse());
}
TRANSLATE_BINARY(Int32Equal, ICmpEQ)
TRANSLATE_BINARY(Int32LessThan, ICmpSLT)
TRANSLATE_BINARY(Int32LessThanOrEqual, ICmpSLE)
TRANSLATE_BINARY(Uint32LessThan, ICmpULT)

TRANSLATE_CAST(SignExtend, SExt)
TRANSLATE_CAST(ZeroExtend, ZExt)
TRANSLATE_CAST(WordToInt32, Trunc)
TRANSLATE(AsTagged) { return input(node); }
TRANSLATE_BINARY(WordAdd, Add)
TRANSLATE_BINARY(WordSub, Sub)
TRANSLATE_BINARY(WordMul, Mul)
TRANSLATE_BINARY(WordOr, Or)
TRANSLATE_BINARY(WordXor, Xor)
TRANSLATE_BINARY(WordAnd, And)
TRANSLATE_SHIFT(WordShiftLeft, Shl, 63)
TRANSLATE_SHIFT(WordShiftRight, LShr, 63)
TRANSLATE(WordRotateLeft) {
  return b_.CreateIntrinsic(llvm::Intrinsic::fshl, {b_.getInt64Ty()}, {input(node), input(node), input(node, 1)});
}
TRANSLATE_BINARY(WordEqual, ICmpEQ)
TRANSLATE_BINARY(WordBelow, ICmpULT)
TRANSLATE(WordOverlaps) {
  const bool is_low_half = input(node, 1) == word(UINT32_MAX);
  return b_.CreateIsNotNull(is_low_half ? b_.CreateTrunc(input(node), b_.getInt32Ty())
                                        : b_.CreateAnd(input(node), input(node, 1)));
}

TRANSLATE_CAST(Int32ToFloat64, SIToFP)
TRANSLATE_CAST(Uint32ToFloat64, UIToFP)
TRANSLATE_CAST(Float64Bits, BitCast)
TRANSLATE_CAST(Float64FromBits, BitCast)
TRANSLATE(Float64ToInt32) { return b_.CreateFreeze(b_.CreateFPToSI(input(node), b_.getInt32Ty())); }
TRANSLATE(Float64ToWord) { return b_.CreateFreeze(b_.CreateFPToSI(input(node), b_.getInt64Ty())); }
TRANSLATE_BINARY(Float64Add, FAdd)
TRANSLATE_BINARY(Float64Sub, FSub)
TRANSLATE_BINARY(Float64Mul, FMul)
TRANSLATE_BINARY(Float64Div, FDiv)
TRANSLATE(Float64Min) { return b_.CreateMinimum(input(node), input(node, 1)); }
TRANSLATE(Float64Max) { return b_.CreateMaximum(input(node), input(node, 1)); }
TRANSLATE(Float64Negate) { return b_.CreateFNeg(input(node)); }
TRANSLATE_INTRINSIC(Float64Abs, fabs)
TRANSLATE_INTRINSIC(Float64Sqrt, sqrt)
TRANSLATE_INTRINSIC(Float64Floor, floor)
TRANSLATE_INTRINSIC(Float64Ceil, ceil)
TRANSLATE_INTRINSIC(Float64Trunc, trunc)
TRANSLATE_INTRINSIC(Float64RoundEven, roundeven)
TRANSLATE(Float64Fround) { return b_.CreateFPExt(b_.CreateFPTrunc(input(node), b_.getFloatTy()), b_.getDoubleTy()); }
TRANSLATE_BINARY(Float64Equal, FCmpOEQ)
TRANSLATE_BINARY(Float64LessThan, FCmpOLT)
TRANSLATE_BINARY(Float64LessThanOrEqual, FCmpOLE)

}  // namespace seafan
