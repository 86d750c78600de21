// Moves, loads and stores. An Int32 or a Bool is always held zero-extended.
#include "backend/aarch64/encoder.h"

namespace seafan::aarch64 {

void Encoder::move(Location to, Location from) {
  if (to == from) return;
  if (to.kind == Location::Kind::Slot) return store_in_frame(offset_of_slot(to.number), from);
  const auto target = static_cast<Register>(to.number), source = static_cast<Register>(from.number);
  const bool is_to_float = target >= kD0;
  if (from.kind == Location::Kind::Slot) {
    load_from_frame(target, offset_of_slot(from.number));
  } else if (from.kind == Location::Kind::Register) {
    if (source >= kD0) {
      is_to_float ? a_.fmov(vector(target), vector(source)) : a_.fmov(general(target), vector(source));
    } else {
      is_to_float ? a_.fmov(vector(target), general(source)) : a_.mov(general(target), general(source));
    }
  } else if (!is_to_float) {
    a_.move_constant(general(target), from.number);
  } else {
    if (from.number) a_.move_constant(general(kScratch), from.number);
    a_.fmov(vector(target), general(from.number ? kScratch : Register{a64::Gp::kIdZr}));
  }
}

void Encoder::load_from_frame(Register to, int32_t offset) {
  to >= kD0 ? a_.ldr(vector(to), in_frame(offset)) : a_.ldr(general(to), in_frame(offset));
}

void Encoder::store_in_frame(int32_t offset, Location from) {
  if (from == constant(0)) return void(a_.str(a64::xzr, in_frame(offset)));
  if (from.kind != Location::Kind::Register) move(Location::of(kScratch), std::exchange(from, Location::of(kScratch)));
  const auto source = static_cast<Register>(from.number);
  source >= kD0 ? a_.str(vector(source), in_frame(offset)) : a_.str(general(source), in_frame(offset));
}

a64::Mem Encoder::memory_operand(bool is_indexed) {
  const uint32_t size = size_of(now_->width);
  if (!is_indexed) return a_.address(general(place(0)), now_->displacement, size);
  return a_.address(general(place(0)), general(place(1)), now_->displacement, size);
}

void Encoder::load(Register to, bool is_indexed) {
  const a64::Mem item = memory_operand(is_indexed);
  switch (now_->width) {
    case Width::Int8: a_.ldrsb(general(to, false), item); break;
    case Width::Int16: a_.ldrsh(general(to, false), item); break;
    case Width::Uint8: a_.ldrb(general(to, false), item); break;
    case Width::Uint16: a_.ldrh(general(to, false), item); break;
    case Width::Int32: a_.ldr(general(to, false), item); break;
    case Width::Word:
    case Width::Tagged: a_.ldr(general(to), item); break;
    case Width::Float64: a_.ldr(vector(to), item); break;
    case Width::Float32: a_.ldr(vector(to).s(), item); a_.fcvt(vector(to), vector(to).s());
  }
}

// The only immediate is zero, for which there is a register.
void Encoder::store(bool is_indexed) {
  const a64::Mem item = memory_operand(is_indexed);
  const Register source = now_->has_immediate ? Register{a64::Gp::kIdZr} : place(1 + is_indexed);
  switch (now_->width) {
    case Width::Int8:
    case Width::Uint8: a_.strb(general(source, false), item); break;
    case Width::Int16:
    case Width::Uint16: a_.strh(general(source, false), item); break;
    case Width::Int32: a_.str(general(source, false), item); break;
    case Width::Word:
    case Width::Tagged: a_.str(general(source), item); break;
    case Width::Float64: a_.str(vector(source), item); break;
    case Width::Float32: a_.fcvt(vector(kFloatScratch).s(), vector(source)); a_.str(vector(kFloatScratch).s(), item);
  }
}

ENCODE(Load) { load(now_->place, false); }
ENCODE(LoadAt) { load(now_->place, true); }
ENCODE(Store) { store(false); }
ENCODE(StoreAt) { store(true); }

}  // namespace seafan::aarch64
