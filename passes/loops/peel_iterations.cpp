// Puts a copy of a loop's first iteration ahead of it, where that iteration differs from the rest.
//
//   loop: %first = Phi true, false             (the body, with true for %first)
//         Branch %first, ...            =>     Checkpoint
//                                              loop: (the body, with false)
//
// It pays where a Phi is the same from the second iteration on, where one starts as null and then holds numbers, and
// where an invariant check has failed ahead of the loop: the copy's check then stands for the loop's. Sound because it
// only copies. Later passes draw the gain, and still hoist to the new Checkpoint. It leaves outer loops, and loops that
// call, where one check more or less hardly counts.
#include <algorithm>

#include "ir/values.h"
#include "passes/loops/loop_entry.h"
#include "passes/loops/region_copy.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// In fixed nodes.
constexpr size_t kLargestLoop = 80;
constexpr size_t kMostCopied = 240;

bool is_computed_with(Node phi) {
  return std::ranges::any_of(phi.uses(), [](const Use& use) {
    return !use.user.is(Op::FrameState) && !use.user.is(Op::VirtualObject) && !use.user.is(Op::Phi);
  });
}

// Why the first iteration is unlike the rest, as the name of a rule. Empty if it is not.
std::string_view gain_of(const ControlFlow& flow, const LoopInfo& loop) {
  Invariance invariance(flow, loop);
  const auto is_invariant = [&](Node value) { return invariance.holds_for(value); };
  for (Node phi : loop.header->head.phis()) {
    const Node first = phi.value(0), later = phi.value(1);
    if (first == later || !is_computed_with(phi)) continue;
    if (is_invariant(later)) return "peel-for-settled-value";
    if (is_known(later, TypeMask::Number) && !overlaps(known_type(first), TypeMask::Number)) return "peel-for-number";
  }
  for (const Block* block : blocks_of(flow, loop)) {
    if (!block->dominates(*loop.latch())) continue;
    for (Node node : block->nodes) {
      if (node.info().is_check() && !node.writes() && !(node.reads() & loop.writes) && node.failures().hoisted_count &&
          std::ranges::all_of(node.values(), is_invariant))
        return "peel-for-invariant-check";
    }
  }
  return {};
}

}  // namespace

void peel_iterations(Editor& edit) {
  size_t room = kMostCopied;
  for (Node header : tight_loops(edit.control_flow())) {
    const ControlFlow& flow = edit.control_flow();
    const LoopInfo& loop = *flow.block_of(header)->loop;
    const std::string_view rule = gain_of(flow, loop);
    if (!rule.empty() && peel_if_possible(edit, flow, loop, std::min(kLargestLoop, room), rule))
      room -= size_of(blocks_of(flow, loop));
  }
}

}  // namespace seafan
