// Takes each read off the control chain and ties it to the last write of its alias class instead. The scheduler can
// then sink it to where it is needed, and value numbering merges reads with the same tie.
//
//   %w = StoreField<@x> %q, 1          %w = StoreField<@x> %q, 1
//   StoreField<@y> %q, 2         =>    StoreField<@y> %q, 2
//   %v = LoadField<@x> %p              %v = LoadField<@x> %p  effect=%w
//
// Sound because the scheduler keeps a read between its tie and the next write of its class, and below the inputs that
// prove it safe. It runs almost last: the other passes follow memory along the chain, and need the reads on it.
#include <array>
#include <bit>

#include "ir/control_flow.h"
#include "passes/pipeline.h"

namespace seafan {

void float_reads(Editor& edit) {
  using LastWrites = std::array<NodeId, 64>;
  const auto record = [](LastWrites& last, AliasSet classes, Node write) {
    for (; classes; classes &= classes - 1) last[std::countr_zero(classes)] = write.id();
  };
  const ControlFlow& flow = edit.control_flow();
  std::vector<LastWrites> at_end(flow.blocks().size());
  for (const Block* block : flow.blocks()) {
    LastWrites& last = at_end[block->index];
    if (block->dominator) last = at_end[block->dominator->index];
    record(last, block->dominator ? block->writes_before : alias::All, block->head);
    for (Node node : block->nodes) {
      record(last, node.writes(), node);
      if (node.info().placement != Placement::Read || !edit.rewrite(node, "float-read")) continue;
      edit.graph.unlink(node);
      edit.graph.set_effect(node, edit.graph.node(last[std::countr_zero(node.reads())]));
    }
  }
}

}  // namespace seafan
