#include "backend/aarch64/emitter.h"

#include <asmjit/arm/a64utils.h>

#include <bit>

namespace seafan::aarch64 {
namespace {

using enum a64::Inst::Id;

constexpr size_t kReachOfConditionalJump = size_t{1} << 20, kReachOfJump = size_t{1} << 27;
constexpr uint32_t kHalfWord = 16;

uint32_t width_of(const a64::Gp& one) { return one.size() * 8; }
uint64_t cut_to(uint32_t width, uint64_t bits) { return width == 64 ? bits : static_cast<uint32_t>(bits); }

InstructionId opposite_of(InstructionId id) {
  return id == kIdAdd ? kIdSub : id == kIdSub ? kIdAdd : id == kIdAdds ? kIdSubs : kIdAdds;
}

}  // namespace

// Twelve bits, which may be shifted by twelve.
bool fits_addition(int64_t constant) {
  const uint64_t magnitude = constant < 0 ? -static_cast<uint64_t>(constant) : constant;
  return !(magnitude & ~uint64_t{0xFFF}) || !(magnitude & ~uint64_t{0xFFF000});
}

bool fits_logic(uint64_t bits, uint32_t width) { return a64::Utils::isLogicalImm(cut_to(width, bits), width); }

void Emitter::restart(Reach reach) {
  reach_ = reach;
  start(asmjit::Arch::kAArch64, reach == Reach::Near ? kReachOfConditionalJump : kReachOfJump);
}

// The first instruction sets one half word, and the others to all zeros or all ones. Each further one sets another.
void Emitter::move_constant(a64::Gp target, uint64_t bits) {
  if (bits <= UINT32_MAX) target = target.w();
  const uint32_t width = width_of(target);
  bits = cut_to(width, bits);
  const uint64_t filler =
      2 * std::popcount(bits) > static_cast<int>(width) && bits >> (width - 1) ? cut_to(width, ~uint64_t{0}) : 0;
  if (bits == filler || fits_logic(bits, width)) return void(mov(target, bits));
  bool is_first = true;
  for (uint32_t shift = 0; shift < width; shift += kHalfWord) {
    const uint64_t differing = (bits ^ filler) & uint64_t{UINT16_MAX} << shift;
    if (!differing) continue;
    is_first ? mov(target, filler ^ differing) : movk(target, bits >> shift & UINT16_MAX, a64::lsl(shift));
    is_first = false;
  }
}

a64::Gp Emitter::scratch_with(uint64_t bits, const a64::Gp& same_width) {
  const a64::Gp scratch = same_width.isGpX() ? a64::Gp(a64::x17) : a64::Gp(a64::w17);
  move_constant(scratch, bits);
  return scratch;
}

// An offset is nine bits with a sign, or twelve that count whole items.
a64::Mem Emitter::address(const a64::Gp& base, int32_t offset, uint32_t size) {
  const bool fits = (offset >= -256 && offset < 256) || (offset >= 0 && offset % size == 0 && offset / size < 4096);
  return fits ? a64::ptr(base, offset) : a64::ptr(base, scratch_with(int64_t{offset}, base));
}

a64::Mem Emitter::address(const a64::Gp& base, const a64::Gp& index, int32_t offset, uint32_t size) {
  if (offset) add_constant(kIdAdd, a64::x17, base, offset);
  return a64::ptr(offset ? a64::Gp(a64::x17) : base, index, a64::lsl(std::countr_zero(size)));
}

// Adding a negative constant sets the flags just as subtracting its magnitude does.
void Emitter::add_constant(InstructionId id, const a64::Gp& target, const a64::Gp& source, int64_t constant) {
  if (!fits_addition(constant)) return void(emit(id, target, source, scratch_with(constant, source)));
  emit(constant < 0 ? opposite_of(id) : id, target, source, std::abs(constant));
}

void Emitter::compare_constant(const a64::Gp& left, int64_t constant) {
  if (!fits_addition(constant)) return void(cmp(left, scratch_with(constant, left)));
  constant < 0 ? cmn(left, -constant) : cmp(left, constant);
}

void Emitter::combine_constant(InstructionId id, const a64::Gp& target, const a64::Gp& source, uint64_t bits) {
  const uint32_t width = width_of(source);
  fits_logic(bits, width) ? emit(id, target, source, cut_to(width, bits))
                          : emit(id, target, source, scratch_with(bits, source));
}

void Emitter::test_constant(const a64::Gp& left, uint64_t bits) {
  fits_logic(bits, width_of(left)) ? tst(left, bits) : tst(left, scratch_with(bits, left));
}

void Emitter::jump_if(CondCode condition, const asmjit::Label& label) {
  if (reach_ == Reach::Near) return void(b(condition, label));
  const asmjit::Label next = newLabel();
  b(asmjit::arm::negateCond(condition), next);
  b(label);
  bind(next);
}

void Emitter::jump_into_table(const a64::Gp& index) {
  const asmjit::Label entries = newLabel();
  adr(a64::x17, entries);
  add(a64::x17, a64::x17, index, a64::lsl(2));
  br(a64::x17);
  bind(entries);
}

void Emitter::load_address(const a64::Gp& target, const asmjit::Label& label) {
  if (reach_ == Reach::Near) return void(adr(target, label));
  const asmjit::Label here = newLabel();
  const auto distance = static_cast<int64_t>(offset() - holder.labelOffset(label));
  bind(here);
  adr(target, here);
  add_constant(kIdSub, target, target, distance);
}

void Emitter::call_address(uintptr_t function) { blr(scratch_with(function, a64::x17)); }

}  // namespace seafan::aarch64
