// Arithmetic. ir/compute.h states the meanings.
#include "backend/x86_64/encoder.h"

namespace seafan::x86_64 {

namespace Inst = x86::Inst;

void Encoder::in_order(InstructionId id, bool is_wide) {
  copy(now_->place, place(0));
  now_->has_immediate ? a_.emit(id, result(is_wide), now_->immediate)
                      : a_.emit(id, result(is_wide), general(place(1), is_wide));
}

void Encoder::commutative(InstructionId id, bool is_wide) {
  if (now_->has_immediate || now_->place != place(1)) return in_order(id, is_wide);
  a_.emit(id, result(is_wide), general(place(0), is_wide));
}

void Encoder::add(bool is_wide) {
  if (now_->place == place(0)) return in_order(Inst::kIdAdd, is_wide);
  const x86::Gp base = general(place(0));
  a_.lea(result(is_wide), now_->has_immediate ? x86::ptr(base, now_->immediate) : x86::ptr(base, general(place(1))));
}

void Encoder::multiply(bool is_wide) {
  if (!now_->has_immediate) return commutative(Inst::kIdImul, is_wide);
  a_.imul(result(is_wide), general(place(0), is_wide), now_->immediate);
}

// The processor takes the low bits of the count, as the op does.
void Encoder::shift(InstructionId id, bool is_wide) {
  if (now_->has_immediate) {
    copy(now_->place, place(0));
    return void(a_.emit(id, result(is_wide), now_->immediate & (is_wide ? 63 : 31)));
  }
  copy(kScratch, place(0));
  copy(kRcx, place(1));
  a_.emit(id, general(kScratch, is_wide), x86::cl);
  copy(now_->place, kScratch);
}

void Encoder::divide(bool is_signed, bool wants_remainder) {
  if (now_->has_immediate) return divide_by_constant(is_signed, wants_remainder);
  const x86::Gp divisor = general(kScratch, false);
  const asmjit::Label usual = a_.newLabel(), done = a_.newLabel();
  copy(kScratch, place(1));
  copy(kRax, place(0));
  // The processor may trap on 0 and -1, and for those the quotient is the product.
  a_.lea(x86::edx, x86::ptr(divisor.r64(), is_signed));
  a_.cmp(x86::edx, static_cast<int>(is_signed));
  a_.short_().ja(usual);
  a_.imul(x86::eax, divisor);
  a_.xor_(x86::edx, x86::edx);
  a_.short_().jmp(done);
  a_.bind(usual);
  is_signed ? a_.cdq() : a_.xor_(x86::edx, x86::edx);
  is_signed ? a_.idiv(divisor) : a_.div(divisor);
  a_.bind(done);
  copy(now_->place, wants_remainder ? kRdx : kRax);
}

// The high word of n * M is n / d rounded down, where M is just above 2^64 / d: the excess is less than 1 / d.
void Encoder::divide_by_constant(bool is_signed, bool wants_remainder) {
  const auto divisor = static_cast<uint64_t>(now_->immediate);
  const x86::Gp dividend = general(kScratch);
  if (is_signed) {
    // Twice n and half of M, so that M is positive. A negative quotient then comes out one too low.
    a_.movsxd(dividend, general(place(0), false));
    a_.lea(x86::rdx, x86::ptr(dividend, dividend));
    a_.mov(x86::rax, UINT64_MAX / (2 * divisor) + 2);
    a_.imul(x86::rdx);
    a_.bt(dividend, 63);
    a_.adc(x86::edx, 0);
  } else {
    copy(kScratch, place(0));
    a_.mov(x86::rax, UINT64_MAX / divisor + 1);
    a_.mul(dividend);
  }
  if (!wants_remainder) return copy(now_->place, kRdx);
  a_.imul(x86::edx, x86::edx, -now_->immediate);
  a_.lea(result(false), x86::ptr(dividend, x86::rdx));
}

void Encoder::on_doubles(InstructionId id, bool commutes) {
  const bool swaps = commutes && now_->place == place(1);
  copy(now_->place, place(swaps));
  a_.emit(id, vector(now_->place), vector(place(!swaps)));
}

// In place, since these wait for what was in their result's register.
void Encoder::on_double(InstructionId id, std::optional<x86::RoundImm> rounding) {
  const x86::Xmm number = vector(now_->place);
  copy(now_->place, place(0));
  rounding ? a_.emit(id, number, number, static_cast<int>(*rounding | x86::RoundImm::kSuppress))
           : a_.emit(id, number, number);
}

// The processor's own ignore the sign of zero, and a NaN on the left.
void Encoder::extreme(InstructionId unless_equal, InstructionId if_equal) {
  const x86::Xmm left = vector(now_->place), right = vector(place(1));
  const asmjit::Label differ = a_.newLabel(), unordered = a_.newLabel(), done = a_.newLabel();
  copy(now_->place, place(0));
  a_.ucomisd(left, right);
  a_.short_().jne(differ);
  a_.short_().jp(unordered);
  a_.emit(if_equal, left, right);
  a_.short_().jmp(done);
  a_.bind(unordered);
  a_.addsd(left, right);
  a_.short_().jmp(done);
  a_.bind(differ);
  a_.emit(unless_equal, left, right);
  a_.bind(done);
}

ENCODE(And) { commutative(Inst::kIdAnd, false); }
ENCODE(Or) { commutative(Inst::kIdOr, false); }

ENCODE(CheckedInt32Add) {
  commutative(Inst::kIdAdd, false);
  a_.jo(exit_label());
}

ENCODE(CheckedInt32Sub) {
  in_order(Inst::kIdSub, false);
  a_.jo(exit_label());
}

ENCODE(CheckedInt32Product) {
  multiply(false);
  a_.jo(exit_label());
}

ENCODE(Int32Add) { add(false); }
ENCODE(Int32Sub) { in_order(Inst::kIdSub, false); }
ENCODE(Int32Mul) { multiply(false); }
ENCODE(Int32Div) { divide(true, false); }
ENCODE(Int32Mod) { divide(true, true); }
ENCODE(Uint32Div) { divide(false, false); }
ENCODE(Uint32Mod) { divide(false, true); }
ENCODE(Int32Or) { commutative(Inst::kIdOr, false); }
ENCODE(Int32Xor) { commutative(Inst::kIdXor, false); }
ENCODE(Int32And) { commutative(Inst::kIdAnd, false); }
ENCODE(Int32ShiftLeft) { shift(Inst::kIdShl, false); }
ENCODE(Int32ShiftRight) { shift(Inst::kIdSar, false); }
ENCODE(Int32ShiftRightLogical) { shift(Inst::kIdShr, false); }

// bsr gives the index of the highest bit, and nothing for 0.
ENCODE(Int32CountLeadingZeros) {
  a_.mov(general(kScratch, false), 63);
  a_.bsr(result(false), general(place(0), false));
  a_.cmovz(result(false), general(kScratch, false));
  a_.xor_(result(false), 31);
}

ENCODE(SignExtend) { a_.movsxd(result(), general(place(0), false)); }
ENCODE(WordToInt32) { a_.mov(result(false), general(place(0), false)); }
ENCODE(WordAdd) { add(true); }
ENCODE(WordSub) { in_order(Inst::kIdSub, true); }
ENCODE(WordMul) { multiply(true); }
ENCODE(WordOr) { commutative(Inst::kIdOr, true); }
ENCODE(WordXor) { commutative(Inst::kIdXor, true); }
ENCODE(WordAnd) { commutative(Inst::kIdAnd, true); }
ENCODE(WordShiftLeft) { shift(Inst::kIdShl, true); }
ENCODE(WordShiftRight) { shift(Inst::kIdShr, true); }
ENCODE(WordRotateLeft) { shift(Inst::kIdRol, true); }

ENCODE(Int32ToFloat64) {
  a_.xorps(vector(now_->place), vector(now_->place));
  a_.cvtsi2sd(vector(now_->place), general(place(0), false));
}

ENCODE(Uint32ToFloat64) {
  a_.xorps(vector(now_->place), vector(now_->place));
  a_.cvtsi2sd(vector(now_->place), general(place(0)));
}

ENCODE(Float64ToInt32) { a_.cvttsd2si(result(false), vector(place(0))); }
ENCODE(Float64ToWord) { a_.cvttsd2si(result(), vector(place(0))); }

ENCODE(Float64Add) { on_doubles(Inst::kIdAddsd, true); }
ENCODE(Float64Sub) { on_doubles(Inst::kIdSubsd, false); }
ENCODE(Float64Mul) { on_doubles(Inst::kIdMulsd, true); }
ENCODE(Float64Div) { on_doubles(Inst::kIdDivsd, false); }
ENCODE(Float64Min) { extreme(Inst::kIdMinsd, Inst::kIdOrps); }
ENCODE(Float64Max) { extreme(Inst::kIdMaxsd, Inst::kIdAndps); }
ENCODE(Float64Sqrt) { on_double(Inst::kIdSqrtsd); }
ENCODE(Float64Floor) { on_double(Inst::kIdRoundsd, x86::RoundImm::kDown); }
ENCODE(Float64Ceil) { on_double(Inst::kIdRoundsd, x86::RoundImm::kUp); }
ENCODE(Float64Trunc) { on_double(Inst::kIdRoundsd, x86::RoundImm::kTrunc); }
ENCODE(Float64RoundEven) { on_double(Inst::kIdRoundsd, x86::RoundImm::kNearest); }

ENCODE(Float64Fround) {
  on_double(Inst::kIdCvtsd2ss);
  a_.cvtss2sd(vector(now_->place), vector(now_->place));
}

ENCODE(Float64Negate) {
  const x86::Xmm sign = vector(kFloatScratch);
  a_.pcmpeqd(sign, sign);
  a_.psllq(sign, 63);
  copy(now_->place, place(0));
  a_.xorps(vector(now_->place), sign);
}

ENCODE(Float64Abs) {
  const x86::Xmm magnitude = vector(kFloatScratch);
  a_.pcmpeqd(magnitude, magnitude);
  a_.psrlq(magnitude, 1);
  copy(now_->place, place(0));
  a_.andps(vector(now_->place), magnitude);
}

}  // namespace seafan::x86_64
