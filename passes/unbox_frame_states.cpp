// Gives frame states the unboxed values. A box that both an exit and a rare path need is otherwise scheduled where it
// serves both, which is on the hot path.
//
//   %boxed = BoxFloat64 %d
//   %s = FrameState r0=%boxed      =>    %s = FrameState r0=%d
//
// Sound because an exit boxes whatever it is given. Runs late, since other passes expect frame states to be tagged.
#include "ir/op_groups.h"
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// In a virtual object an unboxed double means a raw word, so there its box has to stay.
Node without_box(Node value, bool may_be_float64) {
  const Node origin = unrefined(value);
  const bool is_box =
      origin.is(Op::BoxInt32) || origin.is(Op::BoxBool) || (may_be_float64 && origin.is(Op::BoxFloat64));
  return is_box ? origin.value() : value;
}

}  // namespace

void unbox_frame_states(Editor& edit) {
  if (edit.graph.count_of({Op::BoxInt32, Op::BoxBool, Op::BoxFloat64}) == 0) return;
  for (Node node : edit.graph.nodes_of({Op::FrameState, Op::VirtualObject})) {
    bool is_announced = false;
    for (size_t i = 0; i < node.value_count(); ++i) {
      const Node unboxed = without_box(node.value(i), node.is(Op::FrameState));
      if (unboxed == node.value(i)) continue;
      if (!std::exchange(is_announced, true) && !edit.rewrite(node, "box-at-exit")) break;
      edit.graph.set_input(node, i, unboxed);
    }
  }
}

}  // namespace seafan
