// The assembler that both of this folder's code generators write to. An AArch64 instruction has little room for a
// constant, an offset or a distance, so this adds forms that take any. They may change x17.
#pragma once

#include <asmjit/arm/a64assembler.h>

#include <memory>

#include "backend/native/checked_assembler.h"
#include "runtime/assembler/assembler.h"

namespace seafan::aarch64 {

namespace a64 = asmjit::a64;
using CondCode = asmjit::arm::CondCode;
using InstructionId = a64::Inst::Id;

// Whether one instruction can add or subtract it.
bool fits_addition(int64_t constant);
// Whether one `and`, `orr`, `eor` or `tst` of that many bits can hold it.
bool fits_logic(uint64_t bits, uint32_t width);

class Emitter final : public CheckedAssembler<a64::Assembler> {
 public:
  void restart(Reach reach);

  // These two leave the flags alone. `size` is that of the access.
  void move_constant(a64::Gp target, uint64_t bits);
  a64::Mem address(const a64::Gp& base, int32_t offset, uint32_t size);
  // Item `index` of those of that size.
  a64::Mem address(const a64::Gp& base, const a64::Gp& index, int32_t offset, uint32_t size);

  // `id` is add, adds, sub or subs.
  void add_constant(InstructionId id, const a64::Gp& target, const a64::Gp& source, int64_t constant);
  void compare_constant(const a64::Gp& left, int64_t constant);
  // `id` is and, orr or eor.
  void combine_constant(InstructionId id, const a64::Gp& target, const a64::Gp& source, uint64_t bits);
  void test_constant(const a64::Gp& left, uint64_t bits);

  void jump_if(CondCode condition, const asmjit::Label& label);
  // Jumps to the one of the `b` instructions that the caller emits next which `index` names.
  void jump_into_table(const a64::Gp& index);
  // The label is bound, and in this section.
  void load_address(const a64::Gp& target, const asmjit::Label& label);
  void call_address(uintptr_t function);

 private:
  // x17, or w17, with the constant in it.
  a64::Gp scratch_with(uint64_t bits, const a64::Gp& same_width);

  Reach reach_ = Reach::Near;
};

std::unique_ptr<portable::Assembler> make_portable_assembler();

}  // namespace seafan::aarch64
