// Gives frame states the unboxed values. A box that both an exit and a rare path need is otherwise scheduled where it
// serves both, which is on the hot path.
//
//   %boxed = BoxFloat64 %d
//   %s = FrameState r0=%boxed      =>    %s = FrameState r0=%d
//
// Sound because an exit boxes whatever it is given. Runs late, since other passes expect frame states to be tagged.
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
  for (Node node : edit.graph.nodes()) {
    if (!node.is(Op::FrameState) && !node.is(Op::VirtualObject)) continue;
    std::vector<Node> values = node.values();
    for (Node& value : values) value = without_box(value, node.is(Op::FrameState));
    if (values != node.values() && edit.rewrite(node, "box-at-exit")) edit.graph.set_values(node, values);
  }
}

}  // namespace seafan
