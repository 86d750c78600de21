#include "driver/reports/outline.h"

#include <algorithm>

#include "runtime/interpreter/feedback.h"
#include "runtime/runtime.h"

namespace seafan {

using enum Bytecode;

Outline::Outline(Runtime& rt, const FunctionInfo* function) : function_(function) {
  const BytecodeArray& bytecode = *function->bytecode;
  for (uint32_t offset = 0; offset < bytecode.code.size();) {
    const Instruction instruction = bytecode.at(offset);
    starts_.push_back(std::exchange(offset, instruction.next_offset()));
    if (instruction.bytecode != JumpLoop) continue;
    Loop& loop = loops_.emplace_back(Loop{instruction.jump_target(), offset});
    loop.comparison = find_comparison(rt, loop);
    loop.is_implicit = bytecode.source_offset_at(loop.begin) == bytecode.source_offset_at(instruction.offset) &&
                       std::any_of(std::ranges::lower_bound(starts_, loop.begin), starts_.end(),
                                   [&](uint32_t start) { return bytecode.at(start).bytecode == StaInArrayLiteral; });
  }
}

std::optional<uint32_t> Outline::find_equality(uint32_t begin, uint32_t end) const {
  Bytecode before = JumpLoop;
  for (uint32_t offset = begin; offset < end; offset = function_->bytecode->at(offset).next_offset()) {
    const Bytecode bytecode = function_->bytecode->at(offset).bytecode;
    const bool follows_literal = before >= LdaZero && before <= LdaConstant;
    if ((bytecode == TestEqual || bytecode == TestEqualStrict) && !follows_literal) return offset;
    before = bytecode;
  }
  return std::nullopt;
}

// A search is short, reads an array, stores into none, and tests for equality.
std::optional<uint32_t> Outline::find_comparison(Runtime& rt, const Loop& loop) const {
  constexpr uint32_t kLongestSearch = 250;
  if (loop.end - loop.begin > kLongestSearch) return std::nullopt;
  bool reads_list = false;
  for (uint32_t offset = loop.begin; offset < loop.end;) {
    const Instruction instruction = function_->bytecode->at(offset);
    const Bytecode bytecode = instruction.bytecode;
    if (bytecode == SetKeyedProperty || (bytecode == JumpLoop && instruction.next_offset() < loop.end))
      return std::nullopt;
    if (bytecode == GetKeyedProperty) {
      PropertyFeedback feedback(rt.heap);
      read_property_feedback(rt, {function_->feedback.get(), instruction.slot()}, feedback);
      reads_list |= feedback.saw_indices && !std::ranges::count(feedback.shapes, rt.string_shape);
    }
    offset = instruction.next_offset();
  }
  return reads_list ? find_equality(loop.begin, loop.end) : std::nullopt;
}

Instruction Outline::instruction_at(uint32_t offset) const {
  return function_->bytecode->at(*std::prev(std::ranges::upper_bound(starts_, offset)));
}

std::vector<const Outline::Loop*> Outline::loops_around(uint32_t offset) const {
  std::vector<const Loop*> around;
  for (const Loop& loop : loops_) {
    if (loop.begin <= offset && offset < loop.end) around.push_back(&loop);
  }
  return around;
}

}  // namespace seafan
