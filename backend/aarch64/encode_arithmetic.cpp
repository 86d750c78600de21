// Arithmetic. ir/compute.h states the meanings.
#include "backend/aarch64/encoder.h"

namespace seafan::aarch64 {

using enum a64::Inst::Id;

void Encoder::binary(InstructionId id, bool is_wide) {
  a_.emit(id, result(is_wide), general(place(0), is_wide), general(place(1), is_wide));
}

void Encoder::add(InstructionId id, bool is_wide) {
  if (!now_->has_immediate) return binary(id, is_wide);
  a_.add_constant(id, result(is_wide), general(place(0), is_wide), now_->immediate);
}

void Encoder::combine(InstructionId id, bool is_wide) {
  if (!now_->has_immediate) return binary(id, is_wide);
  a_.combine_constant(id, result(is_wide), general(place(0), is_wide), int64_t{now_->immediate});
}

// The processor takes the low bits of the count, as the op does.
void Encoder::shift(InstructionId id, bool is_wide) {
  if (!now_->has_immediate) return binary(id, is_wide);
  a_.emit(id, result(is_wide), general(place(0), is_wide), now_->immediate & (is_wide ? 63 : 31));
}

// Dividing by zero gives zero, as the op does, but that would leave the dividend as the remainder.
void Encoder::remainder(InstructionId division) {
  const a64::Gp dividend = general(place(0), false), divisor = general(place(1), false),
                rest = general(kScratch, false);
  a_.emit(division, rest, dividend, divisor);
  a_.msub(rest, rest, divisor, dividend);
  a_.cmp(divisor, 0);
  a_.csel(result(false), rest, a64::wzr, CondCode::kNE);
}

ENCODE(And) { combine(kIdAnd, false); }
ENCODE(Or) { combine(kIdOrr, false); }

ENCODE(CheckedInt32Add) {
  add(kIdAdds, false);
  a_.jump_if(CondCode::kOverflow, exit_label());
}

ENCODE(CheckedInt32Sub) {
  add(kIdSubs, false);
  a_.jump_if(CondCode::kOverflow, exit_label());
}

ENCODE(CheckedInt32Product) {
  const a64::Gp product = general(kScratch);
  a_.smull(product, general(place(0), false), general(place(1), false));
  a_.sxtw(result(), product.w());
  a_.cmp(result(), product);
  a_.mov(result(false), product.w());
  a_.jump_if(CondCode::kNE, exit_label());
}

ENCODE(Int32Add) { add(kIdAdd, false); }
ENCODE(Int32Sub) { add(kIdSub, false); }
ENCODE(Int32Mul) { binary(kIdMul, false); }
ENCODE(Int32Div) { binary(kIdSdiv, false); }
ENCODE(Int32Mod) { remainder(kIdSdiv); }
ENCODE(Uint32Div) { binary(kIdUdiv, false); }
ENCODE(Uint32Mod) { remainder(kIdUdiv); }
ENCODE(Int32Or) { combine(kIdOrr, false); }
ENCODE(Int32Xor) { combine(kIdEor, false); }
ENCODE(Int32And) { combine(kIdAnd, false); }
ENCODE(Int32ShiftLeft) { shift(kIdLsl, false); }
ENCODE(Int32ShiftRight) { shift(kIdAsr, false); }
ENCODE(Int32ShiftRightLogical) { shift(kIdLsr, false); }
ENCODE(Int32CountLeadingZeros) { a_.clz(result(false), general(place(0), false)); }

ENCODE(SignExtend) { a_.sxtw(result(), general(place(0), false)); }
ENCODE(WordToInt32) { a_.mov(result(false), general(place(0), false)); }
ENCODE(WordAdd) { add(kIdAdd, true); }
ENCODE(WordSub) { add(kIdSub, true); }
ENCODE(WordMul) { binary(kIdMul, true); }
ENCODE(WordOr) { combine(kIdOrr, true); }
ENCODE(WordXor) { combine(kIdEor, true); }
ENCODE(WordAnd) { combine(kIdAnd, true); }
ENCODE(WordShiftLeft) { shift(kIdLsl, true); }
ENCODE(WordShiftRight) { shift(kIdLsr, true); }

// The processor rotates only to the right.
ENCODE(WordRotateLeft) {
  if (now_->has_immediate)
    return void(a_.ror(result(), general(place(0)), -static_cast<uint32_t>(now_->immediate) & 63));
  a_.neg(general(kScratch), general(place(1)));
  a_.ror(result(), general(place(0)), general(kScratch));
}

ENCODE(Int32ToFloat64) { a_.scvtf(vector(now_->place), general(place(0), false)); }
ENCODE(Uint32ToFloat64) { a_.ucvtf(vector(now_->place), general(place(0), false)); }
// These two saturate, where x86-64 gives the least integer. The ops allow either.
ENCODE(Float64ToInt32) { a_.fcvtzs(result(false), vector(place(0))); }
ENCODE(Float64ToWord) { a_.fcvtzs(result(), vector(place(0))); }

ENCODE(Float64Add) { on_doubles(kIdFadd_v); }
ENCODE(Float64Sub) { on_doubles(kIdFsub_v); }
ENCODE(Float64Mul) { on_doubles(kIdFmul_v); }
ENCODE(Float64Div) { on_doubles(kIdFdiv_v); }
ENCODE(Float64Min) { on_doubles(kIdFmin_v); }
ENCODE(Float64Max) { on_doubles(kIdFmax_v); }
ENCODE(Float64Negate) { on_double(kIdFneg_v); }
ENCODE(Float64Abs) { on_double(kIdFabs_v); }
ENCODE(Float64Sqrt) { on_double(kIdFsqrt_v); }
ENCODE(Float64Floor) { on_double(kIdFrintm_v); }
ENCODE(Float64Ceil) { on_double(kIdFrintp_v); }
ENCODE(Float64Trunc) { on_double(kIdFrintz_v); }
ENCODE(Float64RoundEven) { on_double(kIdFrintn_v); }

ENCODE(Float64Fround) {
  const a64::VecD number = vector(now_->place);
  a_.fcvt(number.s(), vector(place(0)));
  a_.fcvt(number, number.s());
}

}  // namespace seafan::aarch64
