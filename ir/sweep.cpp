// How a Graph finds and removes what is dead.
#include <algorithm>
#include <utility>

#include "ir/graph.h"

namespace seafan {
namespace {

// By id: whether control can get from Start to the node.
std::vector<uint8_t> reach_from_start(Graph& graph) {
  std::vector<uint8_t> reached(graph.id_limit());
  std::vector<Node> pending{graph.start()};
  while (!pending.empty()) {
    Node node = pending.back();
    pending.pop_back();
    for (; node && !std::exchange(reached[node.id()], true); node = node.next()) {
      if (node.is(Op::Branch)) pending.insert(pending.end(), {node.successor(true), node.successor(false)});
    }
  }
  return reached;
}

// Whether it could be the edge of code that Start does not reach.
bool breaks_chain(Node node) {
  if (node.is(Op::Start)) return !node.next();
  if (node.control_count() < (node.is(Op::Merge) ? 2 : 1)) return true;
  if (node.is(Op::Branch)) return !node.successor(true) || !node.successor(false);
  return node.info().placement != Placement::Tail && !node.next();
}

}  // namespace

void Graph::sweep() {
  if (!sweep_suspects()) mark_and_sweep();
  suspects_.clear();
  std::erase_if(present_, [&](NodeId id) { return nodes_[id].is_removed; });
}

void Graph::drop(Node node) {
  remove(node);
  details_[node.id()].removed_by = kLifted;  // the latest rule may have had nothing to do with it
}

// Without a loop no dead nodes can use one another in a circle, so while the chains are whole it is enough to follow
// the nodes that have lost their last use. False if that is not so.
bool Graph::sweep_suspects() {
  const auto is_broken = [&](NodeId id) {
    return !nodes_[id].is_removed && node(id).is_fixed() && breaks_chain(node(id));
  };
  if (loop_count_ > 0 || std::ranges::any_of(suspects_, is_broken)) return false;
  while (!suspects_.empty()) {
    const Node suspect = node(suspects_.back());
    suspects_.pop_back();
    if (!suspect.is_removed() && !suspect.has_uses() && !suspect.is_fixed()) drop(suspect);
  }
  return true;
}

void Graph::trim_join(Node join, const std::vector<uint8_t>& reached) {
  size_t count = 0;
  while (count < join.control_count() && reached[join.control(count).id()]) ++count;
  if (count == join.control_count() && count > 1) return;
  std::vector<size_t> kept;
  for (size_t i = 0; i < join.control_count(); ++i) {
    if (reached[join.control(i).id()]) kept.push_back(i);
  }
  const auto pick = [&](Node node) {
    std::vector<Node> inputs;
    for (size_t i : kept) inputs.push_back(node.input(i));
    return inputs;
  };
  for (Node phi : join.phis()) {
    set_values(phi, pick(phi));
    if (kept.size() > 1) continue;
    replace_value_uses(phi, phi.value());
    remove(phi);
  }
  set_controls(join, pick(join));
  if (kept.size() > 1) return;
  unlink(join);
  remove(join);
}

void Graph::mark_and_sweep() {
  facts.work.spend(present_.size());
  std::vector<uint8_t> live = reach_from_start(*this);
  std::vector<NodeId> pending;
  pending.reserve(present_.size());
  for (NodeId id : present_) {
    if (!live[id]) continue;
    if (nodes_[id].op == Op::Merge || nodes_[id].op == Op::Loop) trim_join(node(id), live);
    pending.push_back(id);
  }
  while (!pending.empty()) {
    const NodeData& user = nodes_[pending.back()];
    pending.pop_back();
    const size_t count = user.value_count + user.state_count + user.has_effect;
    for (const Edge& edge : std::span(edges_).subspan(user.first_edge, count)) {
      if (!std::exchange(live[edge.input], true)) pending.push_back(edge.input);
    }
  }
  for (NodeId id : present_) {
    if (!live[id] && !nodes_[id].is_removed) drop(node(id));
  }
}

}  // namespace seafan
