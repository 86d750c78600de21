// Moves a branch on an invariant condition ahead of its loop, and gives each outcome a loop of its own.
//
//   loop: Branch %flag, a, b                   Branch %flag, with_a, with_b
//   a:    ...  Goto loop                =>     with_a: ...  Goto with_a
//   b:    ...  Goto loop                       with_b: ...  Goto with_b
//
// Every iteration then passes what lay in an arm, so its checks can be hoisted, and the loop may vectorize. Sound
// because the condition is pure, or was hoisted, and its inputs prove it safe ahead of the loop. Runs after
// hoist-invariants, and runs that again on the new loops. It leaves outer loops and loops that call.
#include <cmath>

#include "ir/values.h"
#include "passes/loops/loop_entry.h"
#include "passes/loops/region_copy.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// In fixed nodes.
constexpr size_t kLargestLoop = 80;
constexpr size_t kMostCopied = 240;

// One that every iteration passes. Those within its arms have their turn afterwards.
const Block* find_invariant_branch(const ControlFlow& flow, const LoopInfo& loop) {
  Invariance invariance(flow, loop);
  for (const Block* block : blocks_of(flow, loop)) {
    const Node last = block->nodes.back();
    if (last.is(Op::Branch) && block->dominates(*loop.latch()) && !is_constant(last.value()) &&
        invariance.holds_for(last.value()))
      return block;
  }
  return nullptr;
}

// Whether the node promises just what the test has found. It holds all that relies on it in the loop.
bool restates(Node promise, Node test) {
  const bool is_of_kind = (promise.is(Op::RefineShape) && test.is(Op::HasShape)) ||
                          (promise.is(Op::Refine) && test.is(Op::IsType) && std::isinf(promise.min()));
  return is_of_kind && promise.value() == test.value() && promise.parameters()[0] == test.parameters()[0];
}

// Gives the header of the new loop, or null.
Node unswitch(Editor& edit, const ControlFlow& flow, const LoopInfo& loop, size_t room) {
  const Block* block = find_invariant_branch(flow, loop);
  if (!block) return {};
  const Node branch = block->nodes.back(), test = branch.value();
  const Region body = blocks_of(flow, loop);
  const std::string_view obstacle =
      size_of(body) > std::min(kLargestLoop, room) ? "it is too large" : obstacle_to_copying(flow, body);
  if (!obstacle.empty()) edit.missed(branch, "the loop cannot be copied: {}", obstacle);
  if (!obstacle.empty() || !edit.rewrite(branch, "unswitch")) return {};

  const NodeMap<Node> copies = version_loop(edit, loop, test, likelihood_of_branch(*block));
  const Node new_header = copies[loop.header->head];
  if (const Node promise = copies[branch].successor(true).next(); restates(promise, test)) {
    edit.graph.unlink(promise);
    place_before_loop(promise, new_header);
  }
  edit.take_branch(copies[branch], true);
  edit.take_branch(branch, false);
  edit.graph.sweep();
  return new_header;
}

}  // namespace

void unswitch_loops(Editor& edit) {
  size_t room = kMostCopied;
  for (std::vector<Node> headers = tight_loops(edit.control_flow()); !headers.empty();) {
    const Node header = headers.back();
    headers.pop_back();
    // A version that always leaves is no loop any more.
    if (header.is_removed()) continue;
    const ControlFlow& flow = edit.control_flow();
    const LoopInfo& loop = *flow.block_of(header)->loop;
    const Node new_header = unswitch(edit, flow, loop, room);
    if (!new_header) continue;
    room -= size_of(blocks_of(flow, loop));
    headers.insert(headers.end(), {header, new_header});
    hoist_invariants(edit);
    edit.graph.sweep();
  }
}

}  // namespace seafan
