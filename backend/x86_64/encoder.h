// Encodes allocated code for x86-64 with SSE4.1. Each machine op has an `ENCODE(Name)` in one of the encode_*.cpp
// files.
//
// A frame, from rbp down: the registers that C's convention keeps, if the code is entered by it; the FrameRecord; two
// words for where its arguments are; the slots; and at rsp the list of arguments for a call.
#pragma once

#include <asmjit/x86.h>

#include "backend/fast/processor.h"
#include "backend/x86_64/registers.h"

namespace seafan::x86_64 {

namespace x86 = asmjit::x86;
using fast::Instruction;
using fast::Location;
using Condition = x86::CondCode;
using InstructionId = x86::Inst::Id;

class Encoder {
 public:
  Encoder(const fast::LowCode& code, MachineGraph& graph, CodeImage& image, Listings& listings);
  void run();

 private:
#define MACHINE_OP(name, ...) void encode_##name();
#include "ir/ops.def"

  // encode_control.cpp
  void order_blocks();
  void encode_block(const fast::LowBlock& block);
  void encode_instruction();
  void pad_to(uint32_t alignment);
  void mark_origin(Node node);
  const Block& destination(const Block& block) const;
  void jump_to(const Block& block);
  bool encode_jump_table();
  Condition encode_test();
  void encode_truth();

  // encode_moves.cpp
  static x86::Gp general(Register one, bool is_wide = true) { return is_wide ? x86::Gp(x86::gpq(one)) : x86::gpd(one); }
  static x86::Xmm vector(Register one) { return x86::xmm(one - kXmm0); }
  Register place(size_t index) const { return code_.operands[now_->operands.first + index].place; }
  Location location(size_t index) const { return code_.location(code_.operands[now_->operands.first + index]); }
  x86::Gp result(bool is_wide = true) const { return general(now_->place, is_wide); }
  x86::Mem slot(uint64_t number) const {
    return x86::qword_ptr(x86::rbp, first_slot_ - 8 * static_cast<int32_t>(number));
  }
  x86::Mem memory_operand(bool is_indexed) const;
  void move(Location to, Location from);
  void move(Register to, Register from) { move(Location::of(to), Location::of(from)); }
  void store_word(const x86::Mem& to, Location from);
  void spill_if_needed(fast::ValueId id, Register from);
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
  void lay_out_frame();
  void encode_prologue();
  void encode_epilogue();
  x86::Mem in_record(size_t offset, uint32_t size) const {
    return x86::ptr(x86::rbp, *record_ + static_cast<int32_t>(offset), size);
  }
  void pass(Register to, Location from) { parallel_.push_back({Location::of(to), from}); }
  void pass(Register to, uint64_t bits) { pass(to, {Location::Kind::Constant, bits}); }
  void finish_passing();
  size_t store_list_from(size_t first_operand);
  void call_address(uintptr_t function);
  void note_call_site();
  void test_after_call();
  void call_seldom(const HelperInfo& row);
  void pass_to_helper(const HelperInfo& row);
  void encode_generic();

  // encode_exits.cpp
  asmjit::Label exit_label();
  void encode_exits();
  uint32_t locations_of(const Instruction& instruction);

  const fast::LowCode& code_;
  MachineGraph& graph_;
  CodeImage& image_;
  Listings& listings_;
  asmjit::CodeHolder holder_;
  x86::Assembler a_;

  std::vector<const fast::LowBlock*> order_;
  std::vector<asmjit::Label> labels_;  // by block
  std::vector<bool> is_skipped_;
  const fast::LowBlock* block_ = nullptr;
  const Block* next_block_ = nullptr;
  const Instruction* now_ = nullptr;
  asmjit::Label entry_;
  asmjit::Label trampoline_;
  asmjit::Label refusals_[2];  // of a call without `new`, and of a stack that is full
  std::vector<std::pair<asmjit::Label, const Instruction*>> exits_;
  std::vector<std::pair<uint32_t, uint32_t>> latest_locations_;  // by plan: its exit_places, and where they were listed
  std::vector<fast::Move> parallel_;
  std::vector<fast::Move> sequence_;

  std::span<const Register> saved_;
  std::optional<int32_t> record_;
  int32_t arguments_ = 0;  // the list or the registers that the code was given, and below that their count
  int32_t first_slot_ = 0;
  int32_t frame_size_ = 0;
  bool makes_calls_ = false;
};

#define ENCODE(name) void Encoder::encode_##name()

}  // namespace seafan::x86_64
