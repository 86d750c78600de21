#include "runtime/baseline/assembler.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/baseline/code_space.h"
#include "support/check.h"

namespace seafan::baseline {
namespace {

bool fits_byte(int32_t number) { return number == static_cast<int8_t>(number); }

// Most opcodes come in pairs, of which the even one works on bytes.
uint32_t sized(uint32_t opcode, Size size) { return size == Byte ? opcode - 1 : opcode; }

}  // namespace

void Assembler::clear() {
  hot_.used = cold_.used = 0;
  labels_.assign(1, 0);
  jumps_.clear();
  calls_.clear();
}

inline void Assembler::append(uint64_t bytes, int count) {
  Section& section = *section_;
  if (section.used + sizeof bytes > section.bytes.size()) [[unlikely]]
    section.bytes.resize(2 * (section.used + sizeof bytes));
  std::memcpy(&section.bytes[section.used], &bytes, sizeof bytes);
  section.used += count;
}

void Assembler::encode(uint32_t opcode, Size size, uint8_t reg, Place place) {
  uint64_t bytes = 0;
  int count = 0;
  const auto add = [&](uint32_t byte) { bytes |= uint64_t{byte & 0xFF} << 8 * count++; };
  if (size == Half) add(0x66);
  if (opcode >> 16) add(opcode >> 16);
  const uint32_t extension = (size == Quad) << 3 | reg >> 3 << 2 | place.index >> 3 << 1 | place.base >> 3;
  // Without this prefix the low bytes of rsp to rdi cannot be named.
  if (extension || (size == Byte && !place.is_memory && place.base >= rsp)) add(0x40 | extension);
  if (opcode >> 8) add(opcode >> 8);
  add(opcode);

  const uint32_t base = place.base & 7;
  const bool needs_index_byte = place.is_memory && (place.index != rsp || base == rsp);
  const uint32_t mode = !place.is_memory ? 3 : fits_byte(place.offset) ? 1 : 2;
  add(mode << 6 | (reg & 7) << 3 | (needs_index_byte ? uint32_t{rsp} : base));
  if (needs_index_byte) add(std::countr_zero(place.scale) << 6 | (place.index & 7) << 3 | base);
  if (mode == 1) add(place.offset);
  append(bytes, count);
  if (mode == 2) append(place.offset, 4);
}

void Assembler::op(Op op, Size size, uint8_t reg, Place place) { encode(static_cast<uint32_t>(op), size, reg, place); }

void Assembler::load(Size size, Reg target, Place source) {
  if (size != Quad || source.is_memory || source.base != target) encode(0x8B, size, target, source);
}

void Assembler::store(Size size, Place target, Reg source) {
  SEAFAN_ASSERT(size != Byte || source < rsp);
  encode(sized(0x89, size), size, source, target);
}

void Assembler::store_constant(Size size, Place target, int32_t constant) {
  encode(sized(0xC7, size), size, 0, target);
  append(constant, std::min(size, Long));
}

void Assembler::load_constant(Reg target, uint64_t constant) {
  const bool is_wide = constant > UINT32_MAX;
  if (is_wide || target >= r8) append(0x40 | is_wide << 3 | target >> 3, 1);
  append(0xB8 | (target & 7), 1);
  append(constant, is_wide ? Quad : Long);
}

void Assembler::load_address(Reg target, Label label) {
  SEAFAN_ASSERT(target < r8);
  append(0x058D48 | target << 19, 3);
  distance_to(label);
}

void Assembler::alu(Alu op, Size size, Reg target, Place source) {
  encode(static_cast<uint32_t>(op) << 3 | 3, size, target, source);
}

void Assembler::alu_constant(Alu op, Size size, Place target, int32_t constant) {
  const bool is_short = size == Byte || fits_byte(constant);
  encode(size == Byte ? 0x80 : is_short ? 0x83 : 0x81, size, static_cast<uint8_t>(op), target);
  append(constant, is_short ? Byte : std::min(size, Long));
}

void Assembler::test_bits(Place place, uint8_t mask) {
  encode(0xF6, Byte, 0, place);
  append(mask, 1);
}

void Assembler::shift(Shift op, Size size, Reg target, uint8_t count) {
  encode(0xC1, size, static_cast<uint8_t>(op), target);
  append(count, 1);
}

void Assembler::divide(Reg divisor) {
  append(0x99, 1);
  encode(0xF7, Long, 7, divisor);
}

void Assembler::leave_and_return() { append(0xC3C9, 2); }

Label Assembler::new_label() {
  labels_.push_back(0);
  return static_cast<Label>(labels_.size() - 1);
}

void Assembler::jump(Label label) {
  append(0xE9, 1);
  distance_to(label);
}

void Assembler::jump_if(Condition condition, Label label) {
  append(0x800F | static_cast<uint32_t>(condition) << 8, 2);
  distance_to(label);
}

void Assembler::distance_to(Label label) {
  append(0, 4);
  jumps_.push_back({here(), static_cast<uint32_t>(label)});
}

void Assembler::call_address(uintptr_t address) {
  if (!CodeSpace::reaches(address)) {
    load_constant(r11, address);
    return call(r11);
  }
  append(0xE8, 5);
  calls_.push_back({here(), static_cast<uint32_t>(address)});
}

void Assembler::copy_to(uint8_t* memory) const {
  std::copy_n(hot_.bytes.data(), hot_.used, memory);
  std::copy_n(cold_.bytes.data(), cold_.used, memory + hot_.used);
  const auto patch = [&](uint32_t end, uint32_t target) {
    const uint32_t distance = target - end;
    std::memcpy(memory + end - sizeof distance, &distance, sizeof distance);
  };
  for (const Reference& jump : jumps_) patch(resolve(jump.end), resolve(labels_[jump.target]));
  for (const Reference& call : calls_) patch(resolve(call.end), call.target - reinterpret_cast<uintptr_t>(memory));
}

}  // namespace seafan::baseline
