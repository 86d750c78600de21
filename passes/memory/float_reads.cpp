// Takes each read off the control chain and ties it to the last write of its alias class instead. The scheduler can
// then sink it to where it is needed, and value numbering merges reads with the same tie.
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
  const ControlFlow flow(edit.graph);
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
