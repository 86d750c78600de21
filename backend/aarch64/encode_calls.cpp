// The frame, parameters and calls.
#include <algorithm>

#include "backend/aarch64/encoder.h"
#include "backend/frame_record.h"
#include "support/tagging.h"

namespace seafan::aarch64 {

using enum a64::Inst::Id;

// C's convention keeps eighteen registers, so only those that the code writes are saved.
void Encoder::choose_saved_pairs() {
  if (graph_.convention == Convention::Registers) return;
  RegisterSet written = 0;
  const auto note = [&](uint64_t one) { written |= one == fast::kHome ? 0 : RegisterSet{1} << one; };
  for (const Instruction& instruction : code_.instructions) {
    note(instruction.place);
    written |= instruction.clobbers;
  }
  for (const fast::Move& one : code_.moves) {
    if (one.to.kind == Location::Kind::Register) note(one.to.number);
  }
  for (RegisterSet rest = kKeptByC; rest;) {
    const Register first = std::countr_zero(rest);
    const RegisterSet pair = from_to(first, first + 1);
    if (written & pair) saved_pairs_.push_back(first);
    rest &= ~pair;
  }
}

void Encoder::transfer_saved_pairs(InstructionId for_generals, InstructionId for_floats) {
  for (int32_t offset = 0; Register first : saved_pairs_) {
    const a64::Mem place = a64::ptr(general(kFramePointer), offset -= 2 * kWord);
    first >= kD0 ? a_.emit(for_floats, vector(first), vector(first + 1), place)
                 : a_.emit(for_generals, general(first), general(first + 1), place);
  }
}

void Encoder::encode_prologue() {
  const Prologue prologue = graph_.prologue();
  const bool is_loop = graph_.convention == Convention::Loop;
  const Register new_target = registers_.from_callee_on(graph_.convention)[2];
  int32_t most_lost = 0;
  for (const Instruction& instruction : code_.instructions) {
    if (instruction.op == Op::CallHelper) most_lost = std::max(most_lost, std::popcount(lost_in_helper(instruction)));
  }
  choose_saved_pairs();
  lay_out_frame(2 * static_cast<int32_t>(saved_pairs_.size()), most_lost);

  a_.stp(general(kFramePointer), general(kLinkRegister), a64::ptr_pre(a64::sp, -2 * kWord));
  a_.mov(general(kFramePointer), a64::sp);
  if (frame_size_) a_.add_constant(kIdSub, a64::sp, a64::sp, frame_size_);
  transfer_saved_pairs(kIdStp, kIdStp_v);
  if (graph_.convention != Convention::Registers) store_in_frame(arguments_, Location::of(is_loop ? 0 : 5));
  if (graph_.convention == Convention::Entry) store_in_frame(arguments_ - kWord, Location::of(4));

  if (record_) store_in_frame(offset_in_record(offsetof(FrameRecord, code_cell)), constant(prologue.code_cell));
  if (makes_calls_ && prologue.keeps_new_target) {
    if (is_loop) a_.ldr(general(new_target), a64::ptr(a64::x0, kWord * registers::kNewTarget));
    store_in_frame(offset_in_record(offsetof(FrameRecord, new_target)), Location::of(new_target));
  }
  if (prologue.without_new) {
    a_.cmp(general(new_target), tagging::kUndefined);
    a_.jump_if(CondCode::kEQ, refusals_[0] = a_.newLabel());
  }
  if (makes_calls_ && !is_loop) {
    const a64::Gp limit = general(kScratch);
    a_.move_constant(limit, graph_.address_of(Landmark::StackLimit));
    a_.ldr(limit, a64::ptr(limit));
    a_.cmp(a64::sp, limit);
    a_.jump_if(CondCode::kLO, refusals_[1] = a_.newLabel());
  }
}

void Encoder::encode_epilogue() {
  transfer_saved_pairs(kIdLdp, kIdLdp_v);
  if (frame_size_) a_.mov(a64::sp, general(kFramePointer));
  a_.ldp(general(kFramePointer), general(kLinkRegister), a64::ptr_post(a64::sp, 2 * kWord));
  a_.ret(general(kLinkRegister));
}

Register Encoder::encode_shared_exit() {
  copy(kScratch, kLinkRegister);
  call_address(exit_trampoline_address());
  encode_epilogue();
  return kScratch;
}

// One that comes in a register is there already.
ENCODE(Parameter) {
  const int32_t reg = now_->node.reg(), index = registers::argument(0) - reg;
  const a64::Gp scratch = general(kScratch);
  if (graph_.convention == Convention::Loop) {
    load_from_frame(kScratch, arguments_);
    a_.ldr(result(), a_.address(scratch, kWord * reg, kWord));
  } else if (reg == registers::kClosure) {
    a_.add(result(), result(), tagging::kStrongTag);
  } else if (graph_.convention == Convention::Entry && index >= 0) {
    const asmjit::Label done = a_.newLabel();
    a_.move_constant(result(), tagging::kUndefined);
    load_from_frame(kScratch, arguments_ - kWord);
    a_.compare_constant(scratch, index);
    a_.b(CondCode::kLS, done);
    load_from_frame(kScratch, arguments_);
    a_.ldr(result(), a_.address(scratch, kWord * index, kWord));
    a_.bind(done);
  }
}

ENCODE(OwnEntry) { a_.load_address(result(), entry_); }

void Encoder::store_call_site(uint32_t call_site) {
  a_.move_constant(general(kScratch), call_site);
  a_.str(general(kScratch, false), in_frame(offset_in_record(offsetof(FrameRecord, call_site)), sizeof(uint32_t)));
}

void Encoder::jump_if_thrown(const asmjit::Label& label) {
  a_.cmp(general(registers_.result), tagging::kException);
  a_.jump_if(CondCode::kEQ, label);
}

void Encoder::jump_if_invalid(const asmjit::Label& label) {
  const a64::Gp mask = general(kScratch);
  a_.move_constant(mask, graph_.address_of(Landmark::ValidMask));
  a_.ldr(mask, a64::ptr(mask));
  a_.cmp(mask, 0);
  a_.jump_if(CondCode::kEQ, label);
}

// What the call would lose is saved in the list of arguments, where the collector sees it.
ENCODE(CallHelper) {
  const auto for_each_lost = [lost = lost_in_helper(*now_)](auto act) {
    int32_t index = 0;
    for (RegisterSet rest = lost; rest; rest &= rest - 1) act(std::countr_zero(rest), index++);
  };
  for_each_lost([&](Register one, int32_t index) { store_in_list(index, Location::of(one)); });
  call_helper();
  for_each_lost([&](Register one, int32_t index) { load_from_frame(one, offset_in_list(index)); });
  // C leaves the upper bits of a narrow result undefined.
  const Rep rep = info(now_->node.helper()).result;
  if (rep == Rep::Bool) a_.uxtb(result(false), result(false));
  if (rep == Rep::Int32) a_.mov(result(false), result(false));
}

}  // namespace seafan::aarch64
