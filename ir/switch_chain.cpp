#include "ir/switch_chain.h"

#include <set>

#include "ir/values.h"

namespace seafan {
namespace {

constexpr size_t kFewestCases = 4;

// Null unless the block ends by comparing two Int32s.
Node comparison_ending(const Block& block) {
  const Node last = block.nodes.back();
  return last.is(Op::Branch) && last.value().is(Op::Int32Equal) ? last.value() : Node();
}

}  // namespace

SwitchChain switch_chain_from(const Block& first) {
  if (!comparison_ending(first) || !comparison_ending(*first.successors[1])) return {};
  SwitchChain chain{comparison_ending(first).left()};
  std::set<int32_t> labels;
  for (const Block* next = &first; next == &first || next->nodes.size() == 2; next = next->successors[1]) {
    const Node comparison = comparison_ending(*next);
    if (!comparison || comparison.left() != chain.selector) break;
    const std::optional<int32_t> label = as_int32(comparison.right());
    if (!label || !labels.insert(*label).second) break;
    chain.cases.push_back({next, *label});
  }
  return chain.cases.size() < kFewestCases ? SwitchChain() : chain;
}

}  // namespace seafan
