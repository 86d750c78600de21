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
      if (!node.is(Op::Branch)) continue;
      pending.push_back(node.successor(true));
      pending.push_back(node.successor(false));
    }
  }
  return reached;
}

// Unlike std::erase_if it does not branch on the test, which no processor could predict.
template <class Test>
void keep_if(std::vector<NodeId>& ids, Test test) {
  size_t kept = 0;
  for (NodeId id : ids) {
    ids[kept] = id;
    kept += test(id);
  }
  ids.resize(kept);
}

// Whether a short search finds a fixed node that uses the value, directly or not.
bool is_plainly_needed(Node value, int& steps_left) {
  const auto needs_it = [&](const Use& use) {
    return use.user.is_fixed() ||
           (!use.user.is(Op::Phi) && --steps_left > 0 && is_plainly_needed(use.user, steps_left));
  };
  const auto flows_on = [&](const Use& use) {
    return use.user.is(Op::Phi) && use.user != value && (steps_left -= 4) > 0 &&
           is_plainly_needed(use.user, steps_left);
  };
  return value.find_use(needs_it) || value.find_use(flows_on);
}

}  // namespace

// While the chains are whole, it is nearly enough to follow the nodes that have lost their last use.
void Graph::sweep() {
  // Most are gone for good.
  keep_if(suspects_, [&](NodeId id) { return node(id).has_uses() >= nodes_[id].is_removed; });
  const bool are_chains_whole = std::ranges::none_of(suspects_, [&](NodeId id) { return breaks_chain(node(id)); });
  if (are_chains_whole) drop_unused_suspects();
  if (!are_chains_whole || may_have_dead_circle()) mark_and_sweep();
  suspects_.clear();
  keep_if(present_, [&](NodeId id) { return !nodes_[id].is_removed; });
}

// Whether it could be at the edge of code that Start does not reach.
bool Graph::breaks_chain(Node node) const {
  const uint32_t first_link = nodes_[node.id()].first_use[true];
  if (node.is_removed() || node.is(Op::Dead)) return node.has_uses();
  if (!node.is_fixed()) return false;
  if (node.control_count() < (node.is(Op::Merge) ? 2 : !node.is(Op::Start))) return true;
  if (node.is(Op::Branch)) return !node.successor(true) || !node.successor(false);
  return node.info().placement != Placement::Tail && (!first_link || edges_[first_link].next_use);
}

void Graph::drop(Node node) {
  remove(node);
  details_[node.id()].removed_by = kLifted;  // the latest rule may have had nothing to do with it
}

void Graph::drop_unused_suspects() {
  while (!suspects_.empty()) {
    const Node suspect = node(suspects_.back());
    suspects_.pop_back();
    if (!suspect.has_uses() && !suspect.is_removed() && (!suspect.is_fixed() || suspect.is(Op::Dead))) drop(suspect);
  }
}

// Dead nodes can keep one another in use only through the Phi of a loop.
bool Graph::may_have_dead_circle() {
  const auto is_doubtful = [](const Use& use) {
    int steps_left = 32;
    return use.user.is(Op::Phi) && !is_plainly_needed(use.user, steps_left);
  };
  return std::ranges::any_of(loops_, [&](NodeId loop) { return node(loop).find_use(is_doubtful).has_value(); });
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
