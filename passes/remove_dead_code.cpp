// Removes fixed nodes that have no effect and whose value nothing needs, cycles of them included.
//
//   %checked = CheckShape<@point> %p           %checked = CheckShape<@point> %p
//   %unused = LoadField<@x> %checked     =>
//
// Sound because the op table says that they neither write nor exit. Checks stay even so: a fold may have relied on one
// and left no use of it. Floating nodes need no pass, since a sweep drops those that nothing uses.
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
  const auto need_inputs = [&] {
    while (!pending.empty()) {
      const Node node = pending.back();
      pending.pop_back();
      for (size_t i = 0; i < node.value_count() + node.state_count(); ++i) need(node.input(i));
    }
  };
  need_inputs();
  // A node whose removal is forbidden keeps its inputs, so every removal is announced before the first is made.
  std::vector<std::pair<Node, uint32_t>> removals;
  for (Node node : nodes) {
    if (!node.is_fixed() || is_needed[node]) continue;
    if (edit.rewrite(node, "unused-value")) {
      removals.emplace_back(node, edit.graph.current_rewrite);
    } else {
      need(node);
    }
  }
  need_inputs();
  for (const auto& [node, rewrite] : removals) {
    edit.graph.current_rewrite = rewrite;
    if (!is_needed[node]) edit.substitute(node, {});
  }
}

// Nothing is hoisted after this, so the states kept for that can go, and with them what only they kept alive.
void remove_checkpoints(Editor& edit) {
  for (Node node : edit.graph.nodes_of(Op::Checkpoint)) edit.remove(node, "unused-checkpoint");
}

}  // namespace seafan
