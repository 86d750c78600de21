// Encodes the fast back end's code for x86-64 with SSE4.1.
#pragma once

#include "backend/fast/encoder.h"
#include "backend/x86_64/emitter.h"
#include "backend/x86_64/registers.h"

namespace seafan::x86_64 {

using fast::Instruction;
using fast::Location;
using Condition = x86::CondCode;
using InstructionId = x86::Inst::Id;

class Encoder final : public fast::Encoder {
 public:
  Encoder(const fast::LowCode& code, MachineGraph& graph, Listings& listings);

 private:
#define MACHINE_OP(name, ...) void encode_##name();
#include "ir/ops.def"

  // encode_control.cpp
  void encode_instruction() override;
  void jump(const asmjit::Label& label) override { a_.jmp(label); }
  void jump_through(const fast::JumpTable& table) override;
  Condition encode_test();
  void encode_truth();

  // encode_moves.cpp
  static x86::Gp general(Register one, bool is_wide = true) { return is_wide ? x86::Gp(x86::gpq(one)) : x86::gpd(one); }
  static x86::Xmm vector(Register one) { return x86::xmm(one - kXmm0); }
  x86::Gp result(bool is_wide = true) const { return general(now_->place, is_wide); }
  x86::Mem slot(uint64_t number) const { return x86::qword_ptr(x86::rbp, offset_of_slot(number)); }
  x86::Mem memory_operand(bool is_indexed) const;
  void move(Location to, Location from) override;
  void load_from_frame(Register to, int32_t offset) override { a_.mov(general(to), x86::qword_ptr(x86::rbp, offset)); }
  void store_in_list(int32_t index, Location from) override {
    store_word(x86::qword_ptr(x86::rsp, kWord * index), from);
  }
  void store_word(const x86::Mem& to, Location from);
  void load(bool is_indexed);
  void store(bool is_indexed);

  // encode_arithmetic.cpp
  void commutative(InstructionId id, bool is_wide);
  void in_order(InstructionId id, bool is_wide);
  void add(bool is_wide);
  void multiply(bool is_wide);
  void shift(InstructionId id, bool is_wide);
  void divide(bool is_signed, bool wants_remainder);
  void divide_by_constant(bool is_signed, bool wants_remainder);
  void on_doubles(InstructionId id, bool commutes);
  void on_double(InstructionId id, std::optional<x86::RoundImm> rounding = {});
  void extreme(InstructionId unless_equal, InstructionId if_equal);

  // encode_calls.cpp
  void encode_prologue() override;
  void encode_epilogue() override;
  Register encode_shared_exit() override;
  x86::Mem in_record(size_t offset, uint32_t size) const { return x86::ptr(x86::rbp, offset_in_record(offset), size); }
  void store_call_site(uint32_t call_site) override;
  void jump_if_thrown(const asmjit::Label& label) override;
  void jump_if_invalid(const asmjit::Label& label) override;
  void call_label(const asmjit::Label& label) override { a_.call(label); }
  void call_register(Register target) override { a_.call(general(target)); }
  void call_address(uintptr_t function) override;

  Emitter a_;
  std::span<const Register> saved_;
};

}  // namespace seafan::x86_64
