#include "frontend/bytecode/invariants.h"

#include <algorithm>
#include <map>

namespace seafan {
namespace {

class InvariantChecker {
 public:
  explicit InvariantChecker(const BytecodeArray& bytecode) : bytecode_(bytecode) {
    for (uint32_t offset = 0; offset < bytecode.code.size(); offset = code_.back().next_offset()) {
      code_.push_back(bytecode.at(offset));
    }
  }

  std::optional<BrokenInvariant> first_violation() {
    for (const Instruction& instruction : code_) {
      if (instruction.bytecode != Bytecode::JumpLoop) continue;
      if (!loop_ends_.emplace(instruction.jump_target(), instruction.offset).second)
        return {{instruction.offset, "two loops share a header"}};
    }
    if (!std::ranges::is_sorted(bytecode_.handlers, {}, &ExceptionHandler::end))
      return {{0, "the handlers are out of order"}};
    bool has_deopt_point = false;
    for (const Instruction& instruction : code_) {
      const Bytecode name = instruction.bytecode;
      const uint32_t at = instruction.offset;
      if (has_deopt_point && name >= Bytecode::CreateMappedArguments && name <= Bytecode::CreateRestParameter) {
        return {{at, "the arguments are read too late"}};
      }
      has_deopt_point |= info(name).feedback != FeedbackKind::None || name == Bytecode::CallRuntime;
      std::vector<uint32_t> targets = successors(instruction);
      if (const ExceptionHandler* handler = bytecode_.handler_for(instruction.offset))
        targets.push_back(handler->target);
      for (const uint32_t target : targets) {
        if (target >= bytecode_.code.size()) return {{at, "control runs off the end"}};
        if (target <= instruction.offset && name != Bytecode::JumpLoop) return {{at, "a jump goes backwards"}};
        if (enters_loop_sideways(instruction.offset, target)) return {{at, "a loop is entered past its header"}};
      }
    }
    const std::vector<bool> is_live = accumulator_liveness();
    if (is_live[0]) return {{0, "the accumulator is read before it is written"}};
    for (const auto& [header, end] : loop_ends_) {
      if (is_live[header]) return {{header, "the accumulator is live at a loop's header"}};
    }
    return std::nullopt;
  }

 private:
  std::vector<uint32_t> successors(const Instruction& instruction) const {
    std::vector<uint32_t> targets;
    const Flow flow = info(instruction.bytecode).flow;
    if (flow == Flow::Next || flow == Flow::Branch || flow == Flow::Switch)
      targets.push_back(instruction.next_offset());
    if (flow == Flow::Jump || flow == Flow::Loop || flow == Flow::Branch) targets.push_back(instruction.jump_target());
    if (flow != Flow::Switch) return targets;
    for (const uint32_t target : bytecode_.jump_tables[instruction.operands[0]].targets) {
      if (target != JumpTable::kNoCase) targets.push_back(target);
    }
    return targets;
  }

  bool enters_loop_sideways(uint32_t from, uint32_t to) const {
    for (const auto& [header, end] : loop_ends_) {
      if (to > header && to <= end && (from < header || from > end)) return true;
    }
    return false;
  }

  // By offset. One backward pass is enough to find a header at which it is live.
  std::vector<bool> accumulator_liveness() const {
    std::vector<bool> is_live(bytecode_.code.size());
    for (auto instruction = code_.rbegin(); instruction != code_.rend(); ++instruction) {
      const AccumulatorUse use = info(instruction->bytecode).accumulator;
      bool live = use == AccumulatorUse::Read || use == AccumulatorUse::ReadWrite;
      for (const uint32_t target : successors(*instruction)) live |= use == AccumulatorUse::None && is_live[target];
      is_live[instruction->offset] = live;
    }
    return is_live;
  }

  const BytecodeArray& bytecode_;
  std::vector<Instruction> code_;
  std::map<uint32_t, uint32_t> loop_ends_;
};

}  // namespace

std::optional<BrokenInvariant> first_broken_invariant(const BytecodeArray& bytecode) {
  return InvariantChecker(bytecode).first_violation();
}

}  // namespace seafan
