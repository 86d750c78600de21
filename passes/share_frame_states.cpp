// Lets a check resume at an earlier check's frame state when nothing has been written in between: the interpreter
// just repeats a little work. Checks with one state share one exit, which is most of what LLVM's time depends on.
//
//   %a = CheckSmi %x  state=%s1          %a = CheckSmi %x  state=%s1
//   %b = CheckSmi %y  state=%s2    =>    %b = CheckSmi %y  state=%s1
//
// Sound because work that writes nothing can be done twice unseen. Runs after every pass that moves a check.
#include "ir/control_flow.h"
#include "passes/pipeline.h"

namespace seafan {

void share_frame_states(Editor& edit) {
  const ControlFlow& flow = edit.control_flow();
  std::vector<Node> at_end(flow.blocks().size());
  for (const Block* block : flow.blocks()) {
    // Never across a loop's header, which would repeat all the iterations so far.
    const bool inherits =
        block->dominator && !block->writes_before && !block->head.is(Op::Loop) && block->dominator->loop == block->loop;
    const bool only_exits = block->nodes.back().is(Op::Deoptimize) && block->predecessors.size() == 1;
    Node state = inherits || only_exits ? at_end[block->dominator->index] : Node();
    for (Node node : block->nodes) {
      if (node.info().exits == Exits::Eager && !node.is(Op::ExitLoop)) {
        if (!state) state = node.state();
        if (state != node.state() && edit.rewrite(node, "share-frame-state"))
          edit.graph.set_input(node, node.value_count(), state);
      }
      if (node.writes()) state = {};
    }
    at_end[block->index] = state;
  }
}

}  // namespace seafan
