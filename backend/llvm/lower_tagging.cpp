// Boxing and unboxing, and the checks that unbox. support/tagging.h has the encoding.
#include "backend/helpers.h"
#include "backend/llvm/lowering.h"
#include "support/numbers.h"

namespace seafan {

Ir Lowering::is_smi(Ir word) { return b_.CreateIsNull(b_.CreateTrunc(word, b_.getInt32Ty())); }

// Weak pointers never reach compiled code, so one bit tells each of these.
Ir Lowering::is_cell(Ir word) { return b_.CreateIsNotNull(b_.CreateAnd(word, tagging::kStrongTag)); }
Ir Lowering::is_immediate_double(Ir word) { return b_.CreateIsNotNull(b_.CreateAnd(word, tagging::kDoubleTag)); }

Ir Lowering::smi_of(Ir int32) { return b_.CreateShl(b_.CreateZExt(int32, b_.getInt64Ty()), tagging::kSmiShift); }
Ir Lowering::int32_of(Ir smi) { return b_.CreateTrunc(b_.CreateLShr(smi, tagging::kSmiShift), b_.getInt32Ty()); }

Ir Lowering::double_of_immediate(Ir bits) {
  const Ir rotated =
      b_.CreateIntrinsic(llvm::Intrinsic::fshr, {b_.getInt64Ty()}, {bits, bits, word(tagging::kDoubleRotation)});
  return b_.CreateBitCast(b_.CreateSub(rotated, word(tagging::kDoubleBias)), b_.getDoubleTy());
}

Ir Lowering::boxed(Node node) {
  switch (node.rep()) {
    case Rep::Int32: return smi_of(value(node));
    case Rep::Float64: return box_double(value(node));
    case Rep::Bool: return b_.CreateSelect(value(node), word(tagging::kTrue), word(tagging::kFalse));
    default: return value(node);
  }
}

Ir Lowering::box_double(Ir number) {
  llvm::Type* type = b_.getInt64Ty();
  const Ir bits = b_.CreateBitCast(number, type);
  const Ir integer = b_.CreateFreeze(b_.CreateFPToSI(number, b_.getInt32Ty()));
  // Comparing bits tells -0 from 0.
  const Ir is_integer = b_.CreateICmpEQ(b_.CreateBitCast(b_.CreateSIToFP(integer, b_.getDoubleTy()), type), bits);
  const Ir biased = b_.CreateAdd(bits, word(tagging::kDoubleBias));
  const Ir rotated =
      b_.CreateIntrinsic(llvm::Intrinsic::fshl, {type}, {biased, biased, word(tagging::kDoubleRotation)});
  const Ir immediate = b_.CreateSelect(is_integer, smi_of(integer), rotated);
  const Ir fits = b_.CreateICmpEQ(b_.CreateAnd(rotated, tagging::kTagMask), word(tagging::kDoubleTag));
  return choose(
      fits, Likelihood::Likely, [&] { return immediate; }, [&] { return call_seldom<&Value::number>({number}); });
}

// `not_a_number` is null if it is known to be one.
Ir Lowering::unbox_number(Node tagged, Label not_a_number) {
  const Ir bits = value(tagged);
  const auto from_cell = [&] {
    if (not_a_number) {
      const Label is_number = label();
      decide_type(bits, known_type(tagged) & ~(TypeMask::Smi | TypeMask::ImmediateDouble), TypeMask::HeapNumber,
                  {is_number, not_a_number});
      place(is_number);
    }
    return load(b_.getDoubleTy(), address_in(bits, layout::kHeapNumberValue));
  };
  const auto from_smi = [&] { return b_.CreateSIToFP(int32_of(bits), b_.getDoubleTy()); };
  return choose(
      is_immediate_double(bits), Likelihood::Unknown, [&] { return double_of_immediate(bits); },
      [&] { return choose(is_smi(bits), Likelihood::Likely, from_smi, from_cell); });
}

LOWER(BoxInt32) { return boxed(node.value()); }
LOWER(BoxFloat64) { return boxed(node.value()); }
LOWER(BoxBool) { return boxed(node.value()); }
LOWER(UnboxInt32) { return int32_of(input(node)); }
LOWER(UnboxFloat64) { return unbox_number(node.value(), nullptr); }
LOWER(Int32ToFloat64) { return b_.CreateSIToFP(input(node), b_.getDoubleTy()); }
LOWER(Uint32ToFloat64) { return b_.CreateUIToFP(input(node), b_.getDoubleTy()); }

LOWER(TruncateToInt32) {
  const Ir number = input(node);
  const Ir fits = b_.CreateFCmpOLT(b_.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, number),
                                   llvm::ConstantFP::get(b_.getDoubleTy(), 0x1p63));
  return choose(
      fits, Likelihood::Likely,
      [&] { return b_.CreateTrunc(b_.CreateFPToSI(number, b_.getInt64Ty()), b_.getInt32Ty()); },
      [&] { return call_seldom<wrap_large_to_int32>({number}); });
}

LOWER(ClampToUint8) {
  const Ir zero = llvm::ConstantFP::get(b_.getDoubleTy(), 0),
           limit = llvm::ConstantFP::get(b_.getDoubleTy(), UINT8_MAX);
  const Ir positive = b_.CreateSelect(b_.CreateFCmpOGT(input(node), zero), input(node), zero);
  const Ir clamped = b_.CreateSelect(b_.CreateFCmpOLT(positive, limit), positive, limit);
  return b_.CreateFPToSI(b_.CreateUnaryIntrinsic(llvm::Intrinsic::roundeven, clamped), b_.getInt32Ty());
}

LOWER(CheckSmi) {
  exit_unless(node, is_smi(input(node)));
  return int32_of(input(node));
}

LOWER(CheckNumber) { return unbox_number(node.value(), exit_label(node)); }

LOWER(CheckNumberOrOddball) {
  const Ir bits = input(node);
  const auto from_oddball = [&] {
    const Ir zero_or_one = b_.CreateUIToFP(b_.CreateICmpEQ(bits, word(tagging::kTrue)), b_.getDoubleTy());
    return b_.CreateSelect(b_.CreateICmpEQ(bits, word(tagging::kUndefined)), llvm::ConstantFP::getNaN(b_.getDoubleTy()),
                           zero_or_one);
  };
  return choose(is_immediate_of(bits, TypeMask::Oddball), Likelihood::Unknown, from_oddball,
                [&] { return unbox_number(node.value(), exit_label(node)); });
}

LOWER(CheckFloat64IsInt32) {
  const Ir integer = b_.CreateFreeze(b_.CreateFPToSI(input(node), b_.getInt32Ty()));
  const Ir back = b_.CreateSIToFP(integer, b_.getDoubleTy());
  const auto bits = [&](Ir number) { return b_.CreateBitCast(number, b_.getInt64Ty()); };
  exit_unless(node, node.parameter<bool>() ? b_.CreateICmpEQ(bits(back), bits(input(node)))
                                           : b_.CreateFCmpOEQ(back, input(node)));
  return integer;
}

LOWER(CheckUint32IsInt32) {
  exit_unless(node, b_.CreateIsNotNeg(input(node)));
  return input(node);
}

LOWER(AssertType) {
  const auto number = [&](size_t index) {
    return llvm::ConstantFP::get(b_.getDoubleTy(), node.parameter<double>(index));
  };
  return call(helpers::assert_type, {boxed(node.value()), b_.getInt32(node.parameter<int32_t>()), number(1), number(2),
                                     b_.getInt32(node.parameter<int32_t>(3)), b_.getInt32(node.id())});
}

}  // namespace seafan
