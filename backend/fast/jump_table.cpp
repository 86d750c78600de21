#include "backend/fast/jump_table.h"

#include <algorithm>

#include "ir/switch_chain.h"

namespace seafan::fast {

JumpTable jump_table_from(const LowCode& code, const LowBlock& first) {
  // Fewer comparisons than this are as quick as a jump that is hard to predict.
  constexpr size_t kFewestCases = 5, kMostEntriesForEachCase = 10;
  const Instruction& branch = first.instructions.of(code.instructions).back();
  if (branch.test.op != Op::Int32Equal || !branch.has_immediate || branch.test.reads_memory) return {};
  std::vector<SwitchChain::Case> cases = switch_chain_from(*first.block).cases;
  if (cases.empty()) return {};

  // Each case must find the registers as the first comparison did.
  const auto does_more = [&](const SwitchChain::Case& one) {
    const std::span<const Instruction> instructions = code.blocks[one.block->index].instructions.of(code.instructions);
    return instructions.size() > 1 || instructions[0].moves.count > 0;
  };
  cases.erase(std::find_if(cases.begin() + 1, cases.end(), does_more), cases.end());
  const auto [lowest, highest] = std::ranges::minmax(cases, {}, &SwitchChain::Case::label);
  const auto size = static_cast<size_t>(int64_t{highest.label} - lowest.label + 1);
  if (cases.size() < kFewestCases || size > kMostEntriesForEachCase * cases.size()) return {};

  const Block* otherwise = cases.back().block->successors[1];
  JumpTable table{lowest.label, std::vector(size, otherwise), otherwise};
  for (const auto& [block, label] : cases) {
    table.targets[label - lowest.label] = block->successors[0];
    if (block != first.block) table.skipped.push_back(block);
  }
  return table;
}

}  // namespace seafan::fast
