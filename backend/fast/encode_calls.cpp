// The layout of the frame, and calls.
#include <algorithm>

#include "backend/fast/encoder.h"
#include "backend/fast/parallel_moves.h"
#include "backend/frame_record.h"

namespace seafan::fast {
namespace {

// Where the C function of a call has its list and the count of that: see Entry and GenericCall.
constexpr size_t kCountOfEntry = 4, kListOfEntry = 5, kListOfGeneric = 4, kCountOfGeneric = 5;

template <class Visit>
void for_each_argument(const HelperInfo& row, const RegisterFile& registers, Visit visit) {
  size_t generals = 0;
  Register next_float = registers.first_float;
  for (size_t i = 0; i < row.arguments.size; ++i)
    visit(i, row.arguments[i] == Rep::Float64 ? next_float++ : registers.arguments_of_c[generals++]);
}

}  // namespace

void Encoder::lay_out_frame(int32_t saved_words, int32_t least_list_size) {
  bool may_collect = makes_calls_ = graph_.prologue().without_new != 0;
  int32_t longest_list = least_list_size;
  for (const Instruction& instruction : code_.instructions) {
    const OpInfo& row = info(instruction.op);
    const bool takes_list = row.level == Level::Generic || instruction.op == Op::CallEntry;
    makes_calls_ |= row.can_throw();
    may_collect |= takes_list || (instruction.op == Op::CallHelper && info(instruction.node.helper()).takes_runtime);
    if (takes_list) longest_list = std::max(longest_list, static_cast<int32_t>(instruction.operands.count));
  }
  int32_t top = -kWord * saved_words;
  if (makes_calls_ || may_collect) record_ = top -= sizeof(FrameRecord);
  if (makes_calls_) image_.record_offset = record_;
  if (graph_.convention != Convention::Registers) arguments_ = (top -= 2 * kWord) + kWord;
  first_slot_ = top - kWord;
  top -= kWord * (static_cast<int32_t>(code_.slot_count) + longest_list);
  frame_size_ = (-top + kStackAlignment - 1) & -kStackAlignment;
}

void Encoder::finish_passing() {
  sequence_.clear();
  sequence_moves(parallel_, registers_.spare, sequence_);
  for (const Move& one : sequence_) move(one.to, one.from);
}

size_t Encoder::store_list_from(size_t first_operand) {
  const size_t count = now_->operands.count - first_operand;
  for (size_t i = 0; i < count; ++i) store_in_list(static_cast<int32_t>(i), location(first_operand + i));
  return count;
}

void Encoder::test_after_call() {
  const Node node = now_->node;
  if (node.on_throw() == OnThrow::Propagate && node.next().is(Op::Unreachable)) return encode_epilogue();
  const asmjit::Label exit = exit_label();
  if (node.on_throw() != OnThrow::Catch) jump_if_thrown(exit);
  jump_if_invalid(exit);
}

void Encoder::encode_register_call() {
  const std::span<const Register> arguments = registers_.arguments_of_register_entry;
  store_call_site(graph_.add_call_site(now_->node));
  pass(registers_.call_target, location(0));
  pass(arguments[0], graph_.address_of(Landmark::Runtime));
  pass(arguments[1], now_->node.argument_count());
  for (size_t i = 1; i < now_->operands.count; ++i) pass(arguments[1 + i], location(i));
  finish_passing();
  call_register(registers_.call_target);
  test_after_call();
}

void Encoder::encode_entry_call() {
  const std::span<const Register> arguments = registers_.arguments_of_c;
  const size_t fixed_count = now_->node.info().min_value_count();
  store_call_site(graph_.add_call_site(now_->node));
  pass(registers_.call_target, location(0));
  pass(arguments[0], graph_.address_of(Landmark::Runtime));
  for (size_t i = 1; i < fixed_count; ++i) pass(arguments[i], location(i));
  pass(arguments[kCountOfEntry], store_list_from(fixed_count));
  pass(arguments[kListOfEntry], Location::of(registers_.stack_pointer));
  finish_passing();
  call_register(registers_.call_target);
  test_after_call();
}

void Encoder::encode_generic() {
  const std::span<const Register> arguments = registers_.arguments_of_c;
  const GenericCall call = graph_.generic_call(now_->node);
  const bool can_throw = now_->node.info().can_throw();
  if (can_throw) store_call_site(graph_.add_call_site(now_->node));
  pass(arguments[0], call.self);
  for (size_t i = 0; i < call.single_count; ++i) pass(arguments[1 + i], location(i));
  pass(arguments[kCountOfGeneric], store_list_from(call.single_count));
  if (now_->operands.count > call.single_count) pass(arguments[kListOfGeneric], Location::of(registers_.stack_pointer));
  finish_passing();
  if (call.takes_own_arguments) {
    load_from_frame(arguments[kListOfGeneric], arguments_);
    load_from_frame(arguments[kCountOfGeneric], arguments_ - kWord);
  }
  call_address(call.function);
  if (can_throw) test_after_call();
}

void Encoder::call_helper() {
  const HelperInfo& row = info(now_->node.helper());
  for_each_argument(row, registers_, [&](size_t index, Register one) { pass(one, location(index)); });
  finish_passing();
  call_address(graph_.address_of(now_->node.helper()));
  if (now_->result) copy(now_->place, row.result == Rep::Float64 ? registers_.first_float : registers_.result);
}

RegisterSet Encoder::lost_in_helper(const Instruction& call) const {
  const HelperInfo& row = info(call.node.helper());
  if (!row.is_seldom) return 0;
  RegisterSet lost = ~registers_.kept_by_seldom_helper;
  for_each_argument(row, registers_, [&](size_t, Register one) { lost |= set_of({one}); });
  return lost & call.live;
}

}  // namespace seafan::fast
