// The frame, parameters and calls.
#include <algorithm>
#include <ranges>

#include "backend/fast/parallel_moves.h"
#include "backend/frame_record.h"
#include "backend/x86_64/encoder.h"
#include "support/tagging.h"

namespace seafan::x86_64 {
namespace {

constexpr int32_t kWord = 8;
constexpr int32_t kStackAlignment = 16;

Location constant(uint64_t bits) { return {Location::Kind::Constant, bits}; }

}  // namespace

void Encoder::lay_out_frame() {
  bool may_collect = makes_calls_ = graph_.prologue().without_new != 0;
  int32_t longest_list = 0;
  for (const Instruction& instruction : code_.instructions) {
    const OpInfo& row = info(instruction.op);
    const bool takes_list = row.level == Level::Generic || instruction.op == Op::CallEntry;
    makes_calls_ |= row.can_throw();
    may_collect |= takes_list || (instruction.op == Op::CallHelper && info(instruction.node.helper()).takes_runtime);
    if (takes_list) longest_list = std::max(longest_list, static_cast<int32_t>(instruction.operands.count));
  }
  int32_t top = 0;
  if (graph_.convention != Convention::Registers) saved_ = kKeptByC;
  top -= kWord * static_cast<int32_t>(saved_.size());
  if (makes_calls_ || may_collect) record_ = top -= sizeof(FrameRecord);
  if (makes_calls_) image_.record_offset = record_;
  if (graph_.convention != Convention::Registers) arguments_ = (top -= 2 * kWord) + kWord;
  first_slot_ = top - kWord;
  top -= kWord * (static_cast<int32_t>(code_.slot_count) + longest_list);
  frame_size_ = (-top + kStackAlignment - 1) & -kStackAlignment;
}

void Encoder::encode_prologue() {
  const Prologue prologue = graph_.prologue();
  const bool is_loop = graph_.convention == Convention::Loop;
  const x86::Gp new_target = general(from_callee_on(graph_.convention)[2]), scratch = general(kScratch);
  a_.bind(entry_ = a_.newLabel());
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

ENCODE(Return) {
  move(Location::of(kRax), location(0));
  encode_epilogue();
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

void Encoder::finish_passing() {
  sequence_.clear();
  fast::sequence_moves(parallel_, sequence_);
  for (const fast::Move& one : sequence_) move(one.to, one.from);
}

size_t Encoder::store_list_from(size_t first_operand) {
  const size_t count = now_->operands.count - first_operand;
  for (size_t i = 0; i < count; ++i)
    store_word(x86::qword_ptr(x86::rsp, kWord * static_cast<int32_t>(i)), location(first_operand + i));
  return count;
}

void Encoder::call_address(uintptr_t function) {
  a_.mov(general(kScratch), function);
  a_.call(general(kScratch));
}

void Encoder::note_call_site() {
  a_.mov(in_record(offsetof(FrameRecord, call_site), sizeof(uint32_t)), graph_.add_call_site(now_->node));
}

void Encoder::test_after_call() {
  const Node node = now_->node;
  if (node.on_throw() == OnThrow::Propagate && node.next().is(Op::Unreachable)) return encode_epilogue();
  const asmjit::Label exit = exit_label();
  if (node.on_throw() != OnThrow::Catch) {
    a_.cmp(x86::rax, tagging::kException);
    a_.je(exit);
  }
  a_.mov(general(kScratch), graph_.address_of(Landmark::ValidMask));
  a_.cmp(x86::byte_ptr(general(kScratch)), 0);
  a_.je(exit);
}

ENCODE(CallRegisters) {
  note_call_site();
  pass(kRax, location(0));
  pass(kArgumentsOfRegisterEntry[0], graph_.address_of(Landmark::Runtime));
  pass(kArgumentsOfRegisterEntry[1], now_->node.argument_count());
  for (size_t i = 1; i < now_->operands.count; ++i) pass(from_callee_on(Convention::Registers)[i - 1], location(i));
  finish_passing();
  a_.call(x86::rax);
  test_after_call();
}

ENCODE(CallEntry) {
  const size_t fixed_count = now_->node.info().min_value_count();
  note_call_site();
  pass(kRax, location(0));
  pass(kRdi, graph_.address_of(Landmark::Runtime));
  for (size_t i = 1; i < fixed_count; ++i) pass(kArgumentsOfC[i], location(i));
  pass(kR8, store_list_from(fixed_count));
  pass(kR9, Location::of(kRsp));
  finish_passing();
  a_.call(x86::rax);
  test_after_call();
}

void Encoder::encode_generic() {
  const GenericCall call = graph_.generic_call(now_->node);
  const bool can_throw = now_->node.info().can_throw();
  if (can_throw) note_call_site();
  pass(kRdi, call.self);
  for (size_t i = 0; i < call.single_count; ++i) pass(kArgumentsOfC[1 + i], location(i));
  pass(kR9, store_list_from(call.single_count));
  if (now_->operands.count > call.single_count) pass(kR8, Location::of(kRsp));
  finish_passing();
  if (call.takes_own_arguments) {
    a_.mov(x86::r8, x86::qword_ptr(x86::rbp, arguments_));
    a_.mov(x86::r9, x86::qword_ptr(x86::rbp, arguments_ - kWord));
  }
  call_address(call.function);
  if (can_throw) test_after_call();
}

void Encoder::pass_to_helper(const HelperInfo& row) {
  size_t generals = 0;
  Register next_float = kXmm0;
  for (size_t i = 0; i < row.arguments.size; ++i)
    pass(row.arguments[i] == Rep::Float64 ? next_float++ : kArgumentsOfC[generals++], location(i));
}

ENCODE(CallHelper) {
  const HelperInfo& row = info(now_->node.helper());
  pass_to_helper(row);
  if (row.is_seldom) {
    call_seldom(row);
  } else {
    finish_passing();
    call_address(graph_.address_of(now_->node.helper()));
  }
  // C leaves the upper bits of a narrow result undefined.
  if (row.result == Rep::Bool) a_.movzx(result(false), result().r8());
  if (row.result == Rep::Int32) a_.mov(result(false), result(false));
}

// The helper keeps all general registers but rax and r11. This saves the others that are live, where the collector
// sees them.
void Encoder::call_seldom(const HelperInfo& row) {
  RegisterSet lost = fast::set_of({kRax, kR11}) | fast::processor::kFloatRegisters;
  for (const fast::Move& one : parallel_) lost |= RegisterSet{1} << one.to.number;
  lost &= now_->live;
  const int32_t size = (kWord * std::popcount(lost) + kStackAlignment - 1) & -kStackAlignment;
  const auto for_each_lost = [&](auto act) {
    int32_t offset = 0;
    for (RegisterSet rest = lost; rest; rest &= rest - 1, offset += kWord)
      act(std::countr_zero(rest), x86::qword_ptr(x86::rsp, offset));
  };
  if (size) a_.sub(x86::rsp, size);
  for_each_lost([&](Register one, const x86::Mem& place) { store_word(place, Location::of(one)); });
  finish_passing();
  call_address(graph_.address_of(now_->node.helper()));
  if (now_->result) move(now_->place, row.result == Rep::Float64 ? kXmm0 : kRax);
  for_each_lost([&](Register one, const x86::Mem& place) {
    one >= kXmm0 ? a_.movsd(vector(one), place) : a_.mov(general(one), place);
  });
  if (size) a_.add(x86::rsp, size);
}

}  // namespace seafan::x86_64
