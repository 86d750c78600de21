// What encoding is alike for all processors: the order of the blocks, the frame, passing arguments, and the tables of
// exits. A processor's folder derives from this, and has an `ENCODE(Name)` for each machine op that
// common_encodings.def lacks.
//
// A frame, from the frame pointer down: the registers that C's convention keeps, if the code is entered by it; the
// FrameRecord; two words for where its arguments are; the slots; and at the stack pointer the list of arguments for a
// call.
#pragma once

#include <asmjit/core.h>

#include "backend/fast/jump_table.h"
#include "backend/processor.h"

namespace seafan::fast {

class Encoder {
 public:
  CodeImage run();

 protected:
  static constexpr int32_t kWord = 8;
  static constexpr int32_t kStackAlignment = 16;

  // The assembler is not used until `run`.
  Encoder(asmjit::BaseAssembler& assembler, const LowCode& code, MachineGraph& graph, Listings& listings);
  ~Encoder() = default;

  // It begins with lay_out_frame.
  virtual void encode_prologue() = 0;
  virtual void encode_epilogue() = 0;
  virtual void encode_instruction() = 0;
  // What each exit calls: puts the return address into a register, which it gives, and calls the trampoline.
  virtual Register encode_shared_exit() = 0;
  // It leaves the flags alone.
  virtual void move(Location to, Location from) = 0;
  // The offset is from the frame pointer.
  virtual void load_from_frame(Register to, int32_t offset) = 0;
  virtual void store_in_list(int32_t index, Location from) = 0;
  virtual void store_call_site(uint32_t call_site) = 0;
  virtual void jump(const asmjit::Label& label) = 0;
  virtual void jump_if_thrown(const asmjit::Label& label) = 0;
  virtual void jump_if_invalid(const asmjit::Label& label) = 0;
  // For the Branch at hand.
  virtual void jump_through(const JumpTable& table) = 0;
  virtual void call_label(const asmjit::Label& label) = 0;
  virtual void call_register(Register target) = 0;
  virtual void call_address(uintptr_t function) = 0;

  // encoder.cpp
  static Location constant(uint64_t bits) { return {Location::Kind::Constant, bits}; }
  Register place(size_t index) const { return code_.operands[now_->operands.first + index].place; }
  Location location(size_t index) const { return code_.location(code_.operands[now_->operands.first + index]); }
  void copy(Register to, Register from) { move(Location::of(to), Location::of(from)); }
  // Of the block, or of the one that it only jumps on to.
  const asmjit::Label& label_of(const Block& block) const { return labels_[destination(block).index]; }
  void pad_to(uint32_t alignment);
  void jump_to(const Block& block);
  void jump_to_successor() { jump_to(*block_->block->successors[0]); }
  bool encode_jump_table();
  // For a Branch that jumps to `taken` if its test gives `taken_if`, and else goes on to `other`.
  struct Ways {
    bool taken_if;
    const Block& taken;
    const Block& other;
  };
  Ways ways_of_branch() const;

  // encode_calls.cpp
  void lay_out_frame(int32_t saved_words, int32_t least_list_size = 0);
  int32_t offset_of_slot(uint64_t number) const { return first_slot_ - kWord * static_cast<int32_t>(number); }
  int32_t offset_in_record(size_t offset) const { return *record_ + static_cast<int32_t>(offset); }
  void encode_register_call();
  void encode_entry_call();
  void encode_generic();
  // For the CallHelper at hand: passes its arguments, calls, and moves the result to its place.
  void call_helper();
  // The live registers that a CallHelper has to save itself, since the allocator takes a seldom one to keep them all.
  RegisterSet lost_in_helper(const Instruction& call) const;

  // encode_exits.cpp
  asmjit::Label exit_label();

  const LowCode& code_;
  const RegisterFile& registers_;
  MachineGraph& graph_;
  const Instruction* now_ = nullptr;
  asmjit::Label entry_;
  asmjit::Label refusals_[2];  // of a call without `new`, and of a stack that is full

  std::optional<int32_t> record_;
  int32_t arguments_ = 0;  // the list or the registers that the code was given, and below that their count
  int32_t frame_size_ = 0;
  bool makes_calls_ = false;

 private:
  void order_blocks();
  void encode_block(const LowBlock& block);
  const Block& destination(const Block& block) const;
  void mark_origin(Node node);
  void spill_if_needed(ValueId id, Register from);

  void pass(Register to, Location from) { parallel_.push_back({Location::of(to), from}); }
  void pass(Register to, uint64_t bits) { pass(to, constant(bits)); }
  void finish_passing();
  size_t store_list_from(size_t first_operand);
  void test_after_call();

  void encode_refusals();
  void encode_exits();
  uint32_t locations_of(const Instruction& instruction);

  asmjit::BaseAssembler& assembler_;
  Listings& listings_;
  CodeImage image_;

  std::vector<const LowBlock*> order_;
  std::vector<asmjit::Label> labels_;  // by block
  std::vector<bool> is_skipped_;
  const LowBlock* block_ = nullptr;
  const Block* next_block_ = nullptr;
  std::vector<std::pair<asmjit::Label, const Instruction*>> exits_;
  std::vector<std::pair<uint32_t, uint32_t>> latest_locations_;  // by plan: its exit_places, and where they were listed
  std::vector<Move> parallel_;
  std::vector<Move> sequence_;
  int32_t first_slot_ = 0;
};

#define ENCODE(name) void Encoder::encode_##name()

}  // namespace seafan::fast
