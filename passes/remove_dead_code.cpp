// Removes fixed nodes that have no effect and whose value nothing needs, cycles of them included.
// Checks stay even so: a fold may have relied on one and left no use of it.
#include "passes/pipeline.h"

namespace seafan {
namespace {

bool is_only_needed_for_its_value(Node node) {
  const OpInfo& row = node.info();
  if (row.placement == Placement::Read) return true;
  return row.placement == Placement::Fixed && row.exits == Exits::None && !node.writes();
}

}  // namespace

void remove_dead_code(Editor& edit) {
  const std::vector<Node> nodes = edit.graph.nodes();
  NodeMap<bool> is_needed(edit.graph);
  std::vector<Node> pending;
  const auto need = [&](Node node) {
    if (!std::exchange(is_needed[node], true)) pending.push_back(node);
  };
  for (Node node : nodes) {
    if (node.is_fixed() && !is_only_needed_for_its_value(node)) need(node);
  }
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    for (size_t i = 0; i < node.value_count() + node.state_count(); ++i) need(node.input(i));
  }
  // Users first, so that a forbidden rewrite leaves no node without its inputs.
  for (auto at = nodes.rbegin(); at != nodes.rend(); ++at) {
    if (!at->is_fixed() || is_needed[*at]) continue;
    if (!edit.rewrite(*at, "unused-value")) return;
    edit.substitute(*at, at->rep() == Rep::Tagged    ? edit.undefined()
                         : at->rep() == Rep::Float64 ? edit.float64(0)
                         : at->rep() == Rep::Bool    ? edit.boolean(false)
                                                     : edit.int32(0));
  }
}

// Nothing is hoisted after this, so the states kept for that can go, and with them what only they kept alive.
void remove_checkpoints(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if (node.is(Op::Checkpoint)) edit.remove(node, "unused-checkpoint");
  }
}

}  // namespace seafan
