// Moves, loads and stores. An Int32 or a Bool is always held zero-extended.
#include "backend/x86_64/encoder.h"

namespace seafan::x86_64 {

void Encoder::move(Location to, Location from) {
  if (to == from) return;
  if (to.kind == Location::Kind::Slot) return store_word(slot(to.number), from);
  const auto target = static_cast<Register>(to.number), source = static_cast<Register>(from.number);
  const bool is_to_float = target >= kXmm0;
  if (from.kind == Location::Kind::Slot) {
    is_to_float ? a_.movsd(vector(target), slot(from.number)) : a_.mov(general(target), slot(from.number));
  } else if (from.kind == Location::Kind::Register) {
    if (source >= kXmm0) {
      is_to_float ? a_.movaps(vector(target), vector(source)) : a_.movq(general(target), vector(source));
    } else {
      is_to_float ? a_.movq(vector(target), general(source)) : a_.mov(general(target), general(source));
    }
  } else if (!is_to_float) {
    a_.mov(general(target, from.number > UINT32_MAX), from.number);
  } else if (from.number == 0) {
    a_.xorps(vector(target), vector(target));
  } else {
    a_.mov(general(kScratch), from.number);
    a_.movq(vector(target), general(kScratch));
  }
}

void Encoder::store_word(const x86::Mem& to, Location from) {
  if (from.kind == Location::Kind::Constant && from.number <= INT32_MAX) return void(a_.mov(to, from.number));
  if (from.kind != Location::Kind::Register) move(Location::of(kScratch), std::exchange(from, Location::of(kScratch)));
  const auto source = static_cast<Register>(from.number);
  source >= kXmm0 ? a_.movsd(to, vector(source)) : a_.mov(to, general(source));
}

x86::Mem Encoder::memory_operand(bool is_indexed) const {
  const uint32_t size = size_of(now_->width);
  if (!is_indexed) return x86::ptr(general(place(0)), now_->displacement, size);
  return x86::ptr(general(place(0)), general(place(1)), std::countr_zero(size), now_->displacement, size);
}

void Encoder::load(bool is_indexed) {
  const x86::Mem item = memory_operand(is_indexed);
  switch (now_->width) {
    case Width::Int8:
    case Width::Int16: a_.movsx(result(false), item); break;
    case Width::Uint8:
    case Width::Uint16: a_.movzx(result(false), item); break;
    case Width::Int32: a_.mov(result(false), item); break;
    case Width::Word:
    case Width::Tagged: a_.mov(result(), item); break;
    case Width::Float64: a_.movsd(vector(now_->place), item); break;
    case Width::Float32: a_.movss(vector(now_->place), item); a_.cvtss2sd(vector(now_->place), vector(now_->place));
  }
}

void Encoder::store(bool is_indexed) {
  const x86::Mem item = memory_operand(is_indexed);
  if (now_->has_immediate) return void(a_.mov(item, now_->immediate));
  const Register source = place(1 + is_indexed);
  switch (now_->width) {
    case Width::Int8:
    case Width::Uint8: a_.mov(item, x86::gpb(source)); break;
    case Width::Int16:
    case Width::Uint16: a_.mov(item, x86::gpw(source)); break;
    case Width::Int32: a_.mov(item, general(source, false)); break;
    case Width::Word:
    case Width::Tagged: a_.mov(item, general(source)); break;
    case Width::Float64: a_.movsd(item, vector(source)); break;
    case Width::Float32:
      copy(kFloatScratch, source);
      a_.cvtsd2ss(vector(kFloatScratch), vector(kFloatScratch));
      a_.movss(item, vector(kFloatScratch));
  }
}

ENCODE(Load) { load(false); }
ENCODE(LoadAt) { load(true); }
ENCODE(Store) { store(false); }
ENCODE(StoreAt) { store(true); }

}  // namespace seafan::x86_64
