// Encodes the fast back end's code for AArch64, with nothing beyond ARMv8.0.
//
// The stack pointer stands still between the prologue and the epilogue, and the frame is reached from it, since a
// positive offset may be far larger than a negative one.
#pragma once

#include "backend/aarch64/emitter.h"
#include "backend/aarch64/registers.h"
#include "backend/fast/encoder.h"

namespace seafan::aarch64 {

using fast::Instruction;
using fast::Location;

class Encoder final : public fast::Encoder {
 public:
  Encoder(const fast::LowCode& code, MachineGraph& graph, Listings& listings, Reach reach);
  bool is_within_reach() const { return a_.is_within_reach(); }

 private:
#define MACHINE_OP(name, ...) void encode_##name();
#include "ir/ops.def"

  // encode_control.cpp
  void encode_instruction() override;
  void jump(const asmjit::Label& label) override { a_.b(label); }
  void jump_through(const fast::JumpTable& table) override;
  CondCode encode_test();
  void encode_truth();

  // encode_moves.cpp
  static a64::Gp general(Register one, bool is_wide = true) { return is_wide ? a64::Gp(a64::x(one)) : a64::w(one); }
  static a64::VecD vector(Register one) { return a64::d(one - kD0); }
  a64::Gp result(bool is_wide = true) const { return general(now_->place, is_wide); }
  a64::Mem in_frame(int32_t offset, uint32_t size = kWord) { return a_.address(a64::sp, frame_size_ + offset, size); }
  a64::Mem memory_operand(bool is_indexed);
  void move(Location to, Location from) override;
  void load_from_frame(Register to, int32_t offset) override;
  void store_in_frame(int32_t offset, Location from);
  int32_t offset_in_list(int32_t index) const { return kWord * index - frame_size_; }
  void store_in_list(int32_t index, Location from) override { store_in_frame(offset_in_list(index), from); }
  void load(Register to, bool is_indexed);
  void store(bool is_indexed);

  // encode_arithmetic.cpp
  void binary(InstructionId id, bool is_wide);
  void add(InstructionId id, bool is_wide);
  void combine(InstructionId id, bool is_wide);
  void shift(InstructionId id, bool is_wide);
  void remainder(InstructionId division);
  void on_doubles(InstructionId id) { a_.emit(id, vector(now_->place), vector(place(0)), vector(place(1))); }
  void on_double(InstructionId id) { a_.emit(id, vector(now_->place), vector(place(0))); }

  // encode_calls.cpp
  void choose_saved_pairs();
  void transfer_saved_pairs(InstructionId for_generals, InstructionId for_floats);
  void encode_prologue() override;
  void encode_epilogue() override;
  Register encode_shared_exit() override;
  void store_call_site(uint32_t call_site) override;
  void jump_if_thrown(const asmjit::Label& label) override;
  void jump_if_invalid(const asmjit::Label& label) override;
  void call_label(const asmjit::Label& label) override { a_.bl(label); }
  void call_register(Register target) override { a_.blr(general(target)); }
  void call_address(uintptr_t function) override { a_.call_address(function); }

  Emitter a_;
  std::vector<Register> saved_pairs_;  // the first of each
};

}  // namespace seafan::aarch64
