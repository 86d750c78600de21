#include "passes/loops/loop_entry.h"

namespace seafan {

Node entry_state(Node loop) {
  Node node = loop.control(0);
  while (node.info().placement != Placement::Head && !node.is(Op::Checkpoint) && !node.writes()) node = node.control();
  return node.is(Op::Checkpoint) ? node.state() : Node();
}

void place_before_loop(Node node, Node loop) {
  Graph& graph = node.graph();
  if (node.info().exits == Exits::Eager) {
    graph.set_states(node, {entry_state(loop)});
    graph.set_hoisted(node);
  }
  graph.set_controls(node, {loop.control(0)});
  graph.set_control(loop, node, 0);
}

void add_checkpoint(Node loop, Node state) {
  const Node checkpoint = loop.graph().add(Op::Checkpoint, {}, {}, {state});
  loop.graph().set_position(checkpoint, loop.position());
  place_before_loop(checkpoint, loop);
}

std::vector<Node> tight_loops(const ControlFlow& flow) {
  std::vector<Node> headers;
  for (const LoopInfo* loop : flow.loops()) {
    if (loop->children.empty() && !loop->header->is_cold && loop->writes != alias::All)
      headers.push_back(loop->header->head);
  }
  return headers;
}

bool Invariance::holds_for(Node value) {
  if (value.is_fixed() || value.is(Op::Phi)) {
    const Block* block = flow_.block_of(value);
    return block && !loop_.contains(*block);
  }
  if (const auto known = floating_.find(value); known != floating_.end()) return known->second;
  bool holds = true;
  for (size_t i = 0; i < value.input_count() && holds; ++i) holds = holds_for(value.input(i));
  return floating_[value] = holds;
}

}  // namespace seafan
