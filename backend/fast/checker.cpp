#include "backend/fast/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "backend/fast/printer.h"
#include "backend/processor.h"

namespace seafan::fast {
namespace {

// What a register or slot holds on every path: the name of a value, or the bits of a constant.
using Content = std::pair<ValueId, uint64_t>;
// By register, and then by slot. What is unknown is absent.
using State = std::map<uint64_t, Content>;

uint64_t key_of(Location place) { return place.number + (place.kind == Location::Kind::Slot ? kMostRegisters : 0); }

class Checker {
 public:
  explicit Checker(const LowCode& code) : code_(code), at_start_(code.blocks.size()) {}

  std::optional<std::string> run() {
    at_start_[0].emplace();
    // Knowledge only shrinks, so a fault that any round finds is real.
    for (has_changed_ = true; std::exchange(has_changed_, false) && !fault_;) {
      for (const LowBlock& block : code_.blocks) run_block(block);
    }
    return fault_;
  }

 private:
  void run_block(const LowBlock& block) {
    state_ = *at_start_[block.block->index];
    for (const LowPhi& phi : block.phis.of(code_.phis)) store_if_needed(phi.value, phi.place);
    for (const Instruction& instruction : block.instructions.of(code_.instructions)) {
      for (const Move& move : instruction.moves.of(code_.moves)) write(move.to, read(move.from));
      instruction.op == Op::Merge ? rename_for_phis(block, instruction) : execute(instruction);
    }
    for (const Block* next : block.block->successors) {
      std::optional<State>& known = at_start_[next->index];
      if (!known) known = state_;
      const auto differs = [&](const auto& entry) {
        return !state_.contains(entry.first) || state_[entry.first] != entry.second;
      };
      has_changed_ |= std::erase_if(*known, differs) > 0 && next->index <= block.block->index;
    }
  }

  void execute(const Instruction& instruction) {
    const std::span<const Operand> operands = instruction.operands.of(code_.operands);
    for (size_t i = 0; i < operands.size(); ++i) {
      expect(instruction, operands[i].value, code_.location(operands[i]));
      if (i >= instruction.register_count) continue;
      if (operands[i].place == kHome) fail(instruction, "has an operand that must be in a register, and is not");
      if (instruction.sharing == Sharing::First && operands[i].place == instruction.place &&
          operands[0].place != instruction.place)
        fail(instruction, "would overwrite an operand before it reads it");
    }
    for (Register one = 0; one < code_.registers.count; ++one) {
      // A call that keeps the registers saves only those that it is told are live.
      const bool is_unsaved = instruction.op == Op::CallHelper && !contains(instruction.live, one);
      if (contains(instruction.clobbers, one) || is_unsaved) state_.erase(one);
    }
    if (instruction.result) define(instruction.result, Location::of(instruction.place));
    if (instruction.plan >= 0) {
      for (uint32_t next = instruction.exit_places; ValueId id : code_.plans[instruction.plan].values)
        expect(instruction, id, code_.location(id, code_.exit_places[next++]));
    }
    if (instruction.result) store_if_needed(instruction.result, instruction.place);
  }

  void rename_for_phis(const LowBlock& from, const Instruction& jump) {
    const std::span<const LowPhi> phis = code_.blocks[from.block->successors[0]->index].phis.of(code_.phis);
    for (size_t i = 0; const Operand& input : jump.operands.of(code_.operands)) {
      expect(jump, input.value, code_.location(phis[i].value, phis[i].place));
      ++i;
    }
    for (const LowPhi& phi : phis) define(phi.value, code_.location(phi.value, phi.place));
  }

  // Copies from an earlier turn of a loop need no erasing: the path into the loop has none.
  void define(ValueId id, Location place) { write(place, Content{id, 0}); }

  void store_if_needed(ValueId id, Register place) {
    if (code_.values[id].needs_slot && place != kHome) write(code_.location(id, kHome), read(Location::of(place)));
  }

  std::optional<Content> read(Location place) const {
    if (place.kind == Location::Kind::Constant) return Content{0, place.number};
    const auto found = state_.find(key_of(place));
    return found == state_.end() ? std::nullopt : std::optional(found->second);
  }

  void write(Location place, std::optional<Content> content) {
    state_.erase(key_of(place));
    if (content) state_.emplace(key_of(place), *content);
  }

  void expect(const Instruction& instruction, ValueId id, Location place) {
    const LowValue& value = code_.values[id];
    if (read(place) != (value.is_constant ? Content{0, value.bits} : Content{id, 0}))
      fail(instruction,
           fmt::format("wants %{} in {}, which may hold something else", value.node.id(), describe(code_, place)));
  }

  void fail(const Instruction& instruction, std::string_view problem) {
    if (!fault_)
      fault_ = fmt::format("instruction {} ({}) {}", &instruction - code_.instructions.data(),
                           info(instruction.op).name, problem);
  }

  const LowCode& code_;
  std::vector<std::optional<State>> at_start_;
  State state_;
  bool has_changed_ = false;
  std::optional<std::string> fault_;
};

}  // namespace

std::optional<std::string> check_allocation(const LowCode& code) { return Checker(code).run(); }

}  // namespace seafan::fast
