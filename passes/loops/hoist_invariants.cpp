// Moves loads and checks whose inputs and memory do not change in a loop to just ahead of it, inner loops first.
//
//   loop: %c = CheckShape<@point> %p           %c = CheckShape<@point> %p  hoisted
//         %x = LoadField<@x> %c          =>    %x = LoadField<@x> %c
//                                              loop:
//
// A load may move from any block, since its inputs prove it safe wherever they are ready (ir/safety.h). A check moves
// only from a block that every iteration passes, and resumes at the loop's Checkpoint, so failing early costs time
// alone. If it fails there, it is not hoisted again.
#include <algorithm>

#include "passes/loops/loop_entry.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

bool has_stable_shapes(Node check) {
  return check.is(Op::CheckShape) && std::ranges::all_of(check.shapes(), [&](ShapeId shape) {
           return check.facts()[shape].stability != AssumptionId::None;
         });
}

bool is_check(Node node) {
  return node.info().placement == Placement::Fixed && node.info().exits == Exits::Eager && !node.writes();
}

void hoist_from(Editor& edit, ControlFlow& flow, const LoopInfo& loop) {
  const Node header = loop.header->head;
  const bool can_exit_at_entry = static_cast<bool>(entry_state(header));
  Invariance invariance(flow, loop);
  const auto is_invariant = [&](Node value) { return invariance.holds_for(value); };
  for (uint32_t index = loop.header->index; index < loop.end; ++index) {
    const Block& block = *flow.blocks()[index];
    if (block.loop != &loop || (block.is_cold && !loop.header->is_cold)) continue;
    const bool may_hoist_checks = can_exit_at_entry && block.dominates(*loop.latch());
    for (Node node : block.nodes) {
      if (node.info().placement != Placement::Read && !(may_hoist_checks && is_check(node))) continue;
      if (!std::ranges::all_of(node.values(), is_invariant)) continue;
      const bool is_overwritten = node.reads() & loop.writes;
      if (is_overwritten && !has_stable_shapes(node)) {
        edit.missed(node, "the loop may write what this reads");
      } else if (is_check(node) && node.failures().hoisted_count) {
        edit.missed(node, "it has failed ahead of the loop");
      } else if (edit.rewrite(node, is_check(node) ? "hoist-check" : "hoist-load")) {
        if (is_overwritten) {
          for (ShapeId shape : node.shapes()) edit.assume(edit.facts[shape].stability);
        }
        edit.graph.unlink(node);
        place_before_loop(node, header);
        flow.set_block_of(node, loop.preheader());
        loop.preheader()->nodes.push_back(node);
      }
    }
  }
}

}  // namespace

void hoist_invariants(Editor& edit) {
  if (!edit.graph.has_loops()) return;
  // Its own, since it notes there what it moves.
  ControlFlow flow(edit.graph);
  for (const LoopInfo* loop : flow.loops()) hoist_from(edit, flow, *loop);
}

}  // namespace seafan
