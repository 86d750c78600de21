// The frame, parameters and calls.
#include "backend/frame_record.h"
#include "backend/x86_64/encoder.h"
#include "support/tagging.h"

namespace seafan::x86_64 {

void Encoder::encode_prologue() {
  const Prologue prologue = graph_.prologue();
  const bool is_loop = graph_.convention == Convention::Loop;
  const x86::Gp new_target = general(registers_.from_callee_on(graph_.convention)[2]), scratch = general(kScratch);
  if (graph_.convention != Convention::Registers) saved_ = kKeptByC;
  lay_out_frame(static_cast<int32_t>(saved_.size()));
  a_.push(x86::rbp);
  a_.mov(x86::rbp, x86::rsp);
  for (Register one : saved_) a_.push(general(one));
  if (const int32_t rest = frame_size_ - kWord * static_cast<int32_t>(saved_.size())) a_.sub(x86::rsp, rest);
  if (graph_.convention != Convention::Registers)
    a_.mov(x86::qword_ptr(x86::rbp, arguments_), is_loop ? x86::rdi : x86::r9);
  if (graph_.convention == Convention::Entry) a_.mov(x86::qword_ptr(x86::rbp, arguments_ - kWord), x86::r8);

  if (record_) store_word(in_record(offsetof(FrameRecord, code_cell), kWord), constant(prologue.code_cell));
  if (makes_calls_ && prologue.keeps_new_target) {
    if (is_loop) a_.mov(new_target, x86::qword_ptr(x86::rdi, kWord * registers::kNewTarget));
    a_.mov(in_record(offsetof(FrameRecord, new_target), kWord), new_target);
  }
  if (prologue.without_new) {
    a_.cmp(new_target, tagging::kUndefined);
    a_.je(refusals_[0] = a_.newLabel());
  }
  if (makes_calls_ && !is_loop) {
    a_.mov(scratch, graph_.address_of(Landmark::StackLimit));
    a_.cmp(x86::rsp, x86::qword_ptr(scratch));
    a_.jb(refusals_[1] = a_.newLabel());
  }
}

void Encoder::encode_epilogue() {
  for (int32_t offset = 0; Register one : saved_) a_.mov(general(one), x86::qword_ptr(x86::rbp, offset -= kWord));
  a_.leave();
  a_.ret();
}

Register Encoder::encode_shared_exit() {
  const asmjit::Label trampoline = a_.newLabel();
  a_.pop(general(kScratch));
  // Every other register may hold a value, so the address of the trampoline is in the code.
  a_.call(x86::qword_ptr(trampoline));
  encode_epilogue();
  a_.bind(trampoline);
  a_.comment("the address of the trampoline");
  a_.embedUInt64(exit_trampoline_address());
  return kScratch;
}

// One that comes in a register is there already.
ENCODE(Parameter) {
  const int32_t reg = now_->node.reg(), index = registers::argument(0) - reg;
  const x86::Gp list = general(kScratch);
  if (graph_.convention == Convention::Loop) {
    a_.mov(list, x86::qword_ptr(x86::rbp, arguments_));
    a_.mov(result(), x86::qword_ptr(list, kWord * reg));
  } else if (reg == registers::kClosure) {
    a_.add(result(), tagging::kStrongTag);
  } else if (graph_.convention == Convention::Entry && index >= 0) {
    const asmjit::Label done = a_.newLabel();
    a_.mov(result(false), tagging::kUndefined);
    a_.cmp(x86::qword_ptr(x86::rbp, arguments_ - kWord), index);
    a_.short_().jbe(done);
    a_.mov(list, x86::qword_ptr(x86::rbp, arguments_));
    a_.mov(result(), x86::qword_ptr(list, kWord * index));
    a_.bind(done);
  }
}

ENCODE(OwnEntry) { a_.lea(result(), x86::ptr(entry_)); }

void Encoder::call_address(uintptr_t function) {
  a_.mov(general(kScratch), function);
  a_.call(general(kScratch));
}

void Encoder::store_call_site(uint32_t call_site) {
  a_.mov(in_record(offsetof(FrameRecord, call_site), sizeof(uint32_t)), static_cast<int32_t>(call_site));
}

void Encoder::jump_if_thrown(const asmjit::Label& label) {
  a_.cmp(x86::rax, tagging::kException);
  a_.je(label);
}

void Encoder::jump_if_invalid(const asmjit::Label& label) {
  a_.mov(general(kScratch), graph_.address_of(Landmark::ValidMask));
  a_.cmp(x86::byte_ptr(general(kScratch)), 0);
  a_.je(label);
}

// What the call would lose is saved on the stack, where the collector sees it.
ENCODE(CallHelper) {
  const RegisterSet lost = lost_in_helper(*now_);
  const int32_t size = (kWord * std::popcount(lost) + kStackAlignment - 1) & -kStackAlignment;
  const auto for_each_lost = [&](auto act) {
    int32_t offset = 0;
    for (RegisterSet rest = lost; rest; rest &= rest - 1, offset += kWord)
      act(std::countr_zero(rest), x86::qword_ptr(x86::rsp, offset));
  };
  if (size) a_.sub(x86::rsp, size);
  for_each_lost([&](Register one, const x86::Mem& place) { store_word(place, Location::of(one)); });
  call_helper();
  for_each_lost([&](Register one, const x86::Mem& place) {
    one >= kXmm0 ? a_.movsd(vector(one), place) : a_.mov(general(one), place);
  });
  if (size) a_.add(x86::rsp, size);
  // C leaves the upper bits of a narrow result undefined.
  const Rep rep = info(now_->node.helper()).result;
  if (rep == Rep::Bool) a_.movzx(result(false), result().r8());
  if (rep == Rep::Int32) a_.mov(result(false), result(false));
}

}  // namespace seafan::x86_64
