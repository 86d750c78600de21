#include "frontend/bytecode/liveness.h"

#include <algorithm>

namespace seafan {
namespace {

enum class Use : bool { Read, Write };

template <class Visit>
void for_each_register(const Instruction& instruction, const RegisterNumbering& numbering, Use use, Visit visit) {
  const BytecodeInfo& row = info(instruction.bytecode);
  const bool writes = use == Use::Write;
  if (row.accumulator == AccumulatorUse::ReadWrite ||
      row.accumulator == (writes ? AccumulatorUse::Write : AccumulatorUse::Read)) {
    visit(numbering.accumulator);
  }
  for (int i = 0; i < row.operand_count; ++i) {
    const bool is_list = row.operands[i] == (writes ? Operand::RegListOut : Operand::RegList);
    if (!is_list && row.operands[i] != (writes ? Operand::RegOut : Operand::Reg)) continue;
    const uint32_t first = numbering.number(instruction.reg(i));
    for (int32_t k = 0; k < (is_list ? instruction.operands[i + 1] : 1); ++k) visit(first + k);
  }
}

}  // namespace

Liveness::Liveness(const BytecodeArray& bytecode, bool is_constructor)
    : bytecode_(bytecode),
      is_constructor_(is_constructor),
      numbering_(bytecode),
      word_count_((numbering_.count() + 63) / 64),
      index_at_(bytecode.code.size() + 1),
      scratch_(word_count_) {
  instructions_.reserve(bytecode.code.size() / 2);
  for (uint32_t offset = 0; offset < bytecode.code.size(); offset = instructions_.back().next_offset()) {
    index_at_[offset] = instructions_.size();
    instructions_.push_back(bytecode.at(offset));
  }
  const uint32_t count = index_at_.back() = instructions_.size();
  loop_ends_.resize(count);
  for (uint32_t index = 0; index < count; ++index) {
    if (instructions_[index].bytecode == Bytecode::JumpLoop)
      loop_ends_[index_at_[instructions_[index].jump_target()]] = index;
  }
  handlers_.resize(count);
  for (auto handler = bytecode.handlers.rbegin(); handler != bytecode.handlers.rend(); ++handler) {
    std::fill(handlers_.begin() + index_at_[handler->begin], handlers_.begin() + index_at_[handler->end], &*handler);
  }
  before_.resize((count + 1) * word_count_);
  after_.resize(before_.size());
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (uint32_t index = count; index-- > 0;)
      has_changed |= (word_count_ == 1 ? update<true>(index) : update<false>(index)) && loop_ends_[index];
  }
}

template <bool is_one_word>
bool Liveness::update(uint32_t index) {
  const Instruction& instruction = instructions_[index];
  const size_t word_count = is_one_word ? 1 : word_count_;
  uint64_t only_word = 0;
  uint64_t* const live = is_one_word ? &only_word : scratch_.data();
  const auto add = [&](uint32_t number) { live[is_one_word ? 0 : number / 64] |= uint64_t{1} << (number % 64); };
  const auto remove = [&](uint32_t number) { live[is_one_word ? 0 : number / 64] &= ~(uint64_t{1} << (number % 64)); };
  const auto add_live_at = [&](uint32_t offset) {
    for (size_t i = 0; i < word_count; ++i) live[i] |= before_[index_at_[offset] * word_count + i];
  };
  const auto add_what_is_always_needed = [&]() __attribute__((always_inline)) {
    add(numbering_.number(Register::closure()));
    add(numbering_.number(Register::context()));
    if (is_constructor_) add(numbering_.number(Register::new_target()));
    const ExceptionHandler* handler = handlers_[index];
    if (!handler) return;
    const bool needs_accumulator = RegisterSet(live).contains(numbering_.accumulator);
    add_live_at(handler->target);
    add(numbering_.number(handler->context));
    if (!needs_accumulator) remove(numbering_.accumulator);
  };

  std::fill_n(live, word_count, 0);
  const Flow flow = info(instruction.bytecode).flow;
  if (flow == Flow::Next || flow == Flow::Branch || flow == Flow::Switch) add_live_at(instruction.next_offset());
  if (flow == Flow::Jump || flow == Flow::Loop || flow == Flow::Branch) add_live_at(instruction.jump_target());
  if (flow == Flow::Switch) {
    for (uint32_t target : bytecode_.jump_tables[instruction.operands[0]].targets) {
      if (target != JumpTable::kNoCase) add_live_at(target);
    }
  }
  add_what_is_always_needed();
  std::copy_n(live, word_count, &after_[index * word_count]);

  for_each_register(instruction, numbering_, Use::Write, remove);
  for_each_register(instruction, numbering_, Use::Read, add);
  add_what_is_always_needed();
  uint64_t* known = &before_[index * word_count];
  if (std::equal(live, live + word_count, known)) return false;
  std::copy_n(live, word_count, known);
  return true;
}

std::vector<bool> Liveness::assigned_in_loop(uint32_t header_index) const {
  std::vector<bool> assigned(numbering_.count());
  const uint32_t context = numbering_.number(Register::context());
  for (uint32_t index = header_index; index <= loop_ends_[header_index]; ++index) {
    const Bytecode bytecode = instructions_[index].bytecode;
    for_each_register(instructions_[index], numbering_, Use::Write, [&](uint32_t number) { assigned[number] = true; });
    if (bytecode == Bytecode::PushContext || bytecode == Bytecode::PopContext ||
        bytecode == Bytecode::ResumeGenerator || handlers_[index]) {
      assigned[context] = true;
    }
  }
  return assigned;
}

}  // namespace seafan
