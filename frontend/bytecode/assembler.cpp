// The bytecode assembler.
#include "frontend/bytecode/assembler.h"

#include <algorithm>
#include <utility>

namespace seafan {
namespace {

constexpr int32_t kShortStarCount = 16;

bool is_jump(Bytecode bytecode) {
  const Flow flow = info(bytecode).flow;
  return flow == Flow::Jump || flow == Flow::Loop || flow == Flow::Branch;
}

bool only_loads(Bytecode bytecode) { return bytecode >= Bytecode::LdaZero && bytecode <= Bytecode::Ldar; }

// Moves and jumps need no position of their own, since no stack trace or report can point at them.
bool needs_position(Bytecode bytecode) {
  using enum Bytecode;
  const auto is_between = [&](Bytecode first, Bytecode last) { return bytecode >= first && bytecode <= last; };
  return info(bytecode).flow == Flow::Next && !is_between(LdaZero, Mov) &&
         !is_between(LdaContextSlot, StaCurrentContextSlot) && !is_between(PushContext, PopContext) &&
         !is_between(TestUndetectable, TestTypeOf) && !is_between(LogicalNot, TypeOf);
}

bool is_short_star(Bytecode bytecode, int32_t reg) {
  return bytecode == Bytecode::Star && reg >= 0 && reg < kShortStarCount;
}

}  // namespace

uint8_t width_of(int32_t value, Operand operand) {
  if (is_signed(operand)) return value == static_cast<int8_t>(value) ? 1 : value == static_cast<int16_t>(value) ? 2 : 4;
  return value == static_cast<uint8_t>(value) ? 1 : value == static_cast<uint16_t>(value) ? 2 : 4;
}

void BytecodeAssembler::note_position(SourceOffset position, bool is_statement) {
  if (!is_reachable_) return;
  const auto next = static_cast<uint32_t>(items_.size());
  if (positions_.empty() || positions_.back().bytecode_offset != next) positions_.push_back({next});
  positions_.back().source_offset = position;
  positions_.back().is_statement |= is_statement;
}

void BytecodeAssembler::quote(const ast::Node* callee, const ast::Node* iterable) {
  if (is_reachable_ && (callee || iterable))
    quoted_sites_.push_back({static_cast<uint32_t>(items_.size()), callee, iterable});
}

// What describes it, or the instruction to come, then describes the next one.
void BytecodeAssembler::pop_item() {
  items_.pop_back();
  if (!quoted_sites_.empty() && quoted_sites_.back().bytecode_offset > items_.size())
    --quoted_sites_.back().bytecode_offset;
  if (positions_.empty() || positions_.back().bytecode_offset <= items_.size()) return;
  const BytecodePosition latest = positions_.back();
  positions_.pop_back();
  note_position(latest.source_offset, latest.is_statement);
}

void BytecodeAssembler::append(Item& item) {
  if (!is_reachable_ || is_redundant(item)) return;
  const BytecodeInfo& row = info(item.bytecode);
  if (row.accumulator == AccumulatorUse::Write) drop_unread_load();
  if (needs_position(item.bytecode) && (positions_.empty() || positions_.back().source_offset != position_))
    note_position(position_, /*is_statement=*/false);
  if (row.feedback != FeedbackKind::None) {
    item.operands[row.operand_count - 1] = static_cast<int32_t>(take_slot(row.feedback));
  }
  if (is_jump(item.bytecode)) labels_[item.operands[0]].is_used = true;
  for (int i = is_jump(item.bytecode); i < row.operand_count; ++i) {
    item.width = std::max(item.width, width_of(item.operands[i], row.operands[i]));
  }
  track_accumulator(item);
  items_.push_back(item);
  is_reachable_ = row.flow == Flow::Next || row.flow == Flow::Branch || row.flow == Flow::Switch;
}

bool BytecodeAssembler::is_redundant(const Item& item) const {
  if (item.bytecode == Bytecode::Mov) return item.operands[0] == item.operands[1];
  return (item.bytecode == Bytecode::Ldar || item.bytecode == Bytecode::Star) &&
         copy_of_accumulator_ == Register{item.operands[0]};
}

void BytecodeAssembler::drop_unread_load() {
  if (items_.size() > block_begin_ && only_loads(items_.back().bytecode)) pop_item();
}

void BytecodeAssembler::track_accumulator(const Item& item) {
  const AccumulatorUse use = info(item.bytecode).accumulator;
  if (item.bytecode == Bytecode::Ldar || item.bytecode == Bytecode::Star) {
    copy_of_accumulator_ = Register{item.operands[0]};
  } else if (item.bytecode == Bytecode::Mov) {
    if (copy_of_accumulator_ == Register{item.operands[1]}) copy_of_accumulator_.reset();
  } else if (use != AccumulatorUse::Read || item.bytecode == Bytecode::PushContext) {
    copy_of_accumulator_.reset();
  }
}

uint32_t BytecodeAssembler::take_slot(FeedbackKind kind) {
  return std::exchange(feedback_word_count_, feedback_word_count_ + feedback_words(kind));
}

BytecodeAssembler::Label BytecodeAssembler::make_label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void BytecodeAssembler::mark(Label label) {
  block_begin_ = state(label).item = items_.size();
  copy_of_accumulator_.reset();
}

void BytecodeAssembler::bind(Label label) {
  if (!state(label).is_used) return;
  const bool follows_own_jump = items_.size() > block_begin_ && items_.back().bytecode == Bytecode::Jump &&
                                items_.back().operands[0] == static_cast<int32_t>(label);
  if (follows_own_jump) pop_item();
  mark(label);
  is_reachable_ = true;
}

BytecodeAssembler::Label BytecodeAssembler::bind_loop_header() {
  // Two loops may not share a header.
  if (last_loop_header_ == items_.size()) emit(Bytecode::LdaUndefined);
  last_loop_header_ = items_.size();
  const Label header = make_label();
  mark(header);
  return header;
}

BytecodeAssembler::Table BytecodeAssembler::make_table(int32_t first_case) {
  tables_.push_back({first_case});
  return static_cast<Table>(tables_.size() - 1);
}

void BytecodeAssembler::add_case(Table table, int32_t value, Label target) {
  auto& [first_case, targets] = tables_[static_cast<uint32_t>(table)];
  const size_t index = value - first_case;
  if (index >= targets.size()) targets.resize(index + 1);
  if (targets[index]) return;
  targets[index] = target;
  state(target).is_used = true;
}

BytecodeAssembler::TryRange BytecodeAssembler::begin_try(Register context) {
  const TryRange range{make_label(), make_label(), context};
  mark(range.begin);
  return range;
}

void BytecodeAssembler::bind_handler(const TryRange& range) {
  if (state(range.begin).item == state(range.end).item) return;
  handlers_.push_back({range, make_label(), take_slot(FeedbackKind::Handler)});
  mark(handlers_.back().target);
  is_reachable_ = true;
}

// Gives the offset of each item and of the end. Jumps start short and widen until all of them reach.
std::vector<uint32_t> BytecodeAssembler::lay_out() {
  std::vector<uint32_t> offsets(items_.size() + 1);
  for (bool has_widened = true; std::exchange(has_widened, false);) {
    for (size_t i = 0; i < items_.size(); ++i) {
      const Item& item = items_[i];
      const uint32_t size = 1 + (item.width > 1) + item.width * info(item.bytecode).operand_count;
      offsets[i + 1] = offsets[i] + (is_short_star(item.bytecode, item.operands[0]) ? 1 : size);
    }
    for (size_t i = 0; i < items_.size(); ++i) {
      if (!is_jump(items_[i].bytecode)) continue;
      const auto distance = static_cast<int32_t>(offsets[labels_[items_[i].operands[0]].item] - offsets[i]);
      const uint8_t width = width_of(std::abs(distance), Operand::Forward);
      has_widened |= width > items_[i].width;
      items_[i].width = std::max(items_[i].width, width);
    }
  }
  return offsets;
}

void BytecodeAssembler::encode(const Item& item, uint8_t* next) const {
  if (is_short_star(item.bytecode, item.operands[0])) {
    *next = static_cast<uint8_t>(Bytecode::Star0) + item.operands[0];
    return;
  }
  if (item.width > 1) *next++ = static_cast<uint8_t>(item.width == 2 ? Bytecode::Wide : Bytecode::ExtraWide);
  *next++ = static_cast<uint8_t>(item.bytecode);
  for (int i = 0, count = info(item.bytecode).operand_count; i < count; ++i) {
    for (int byte = 0; byte < item.width; ++byte) *next++ = item.operands[i] >> (8 * byte);
  }
}

void BytecodeAssembler::finish(BytecodeArray& result) {
  const std::vector<uint32_t> offsets = lay_out();
  const auto offset_of = [&](Label label) { return offsets[state(label).item]; };
  result.code.resize(offsets.back());
  for (size_t i = 0; i < items_.size(); ++i) {
    Item& item = items_[i];
    const uint32_t offset = offsets[i];
    if (is_jump(item.bytecode)) {
      item.operands[0] = std::abs(static_cast<int32_t>(offset_of(static_cast<Label>(item.operands[0])) - offset));
    }
    encode(item, &result.code[offset]);
  }
  for (BytecodePosition& position : positions_) position.bytecode_offset = offsets[position.bytecode_offset];
  for (QuotedSite& site : quoted_sites_) site.bytecode_offset = offsets[site.bytecode_offset];
  result.positions.assign(positions_.begin(), positions_.end());
  result.quoted_sites.assign(quoted_sites_.begin(), quoted_sites_.end());
  for (const PendingTable& pending : tables_) {
    JumpTable& table = result.jump_tables.emplace_back(JumpTable{pending.first_case});
    for (const auto& target : pending.targets)
      table.targets.push_back(target ? offset_of(*target) : JumpTable::kNoCase);
  }
  for (const auto& [range, target, slot] : handlers_) {
    result.handlers.push_back({offset_of(range.begin), offset_of(range.end), offset_of(target), range.context, slot});
  }
  result.feedback_word_count = feedback_word_count_;
}

}  // namespace seafan
