#include "ir/graph.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "ir/control_flow.h"
#include "ir/parameters.h"

namespace seafan {
namespace {

std::vector<Node> inputs_between(Node node, size_t begin, size_t end) {
  std::vector<Node> result;
  for (size_t i = begin; i < end; ++i) result.push_back(node.input(i));
  return result;
}

std::vector<Node> states_of(Node node) {
  return inputs_between(node, node.value_count(), node.value_count() + node.state_count());
}

std::vector<Node> controls_of(Node node) {
  return inputs_between(node, node.input_count() - node.control_count(), node.input_count());
}

}  // namespace

Graph::Graph(Facts& facts, FunctionId function) : facts(facts), function(function), nodes_(1), details_(1), edges_(1) {
  constexpr size_t kUsualNodeCount = 128, kUsualInputCount = 6;
  nodes_.reserve(kUsualNodeCount);
  details_.reserve(kUsualNodeCount);
  edges_.reserve(kUsualNodeCount * kUsualInputCount);
  nodes_[0].is_removed = true;
  add(Op::Start, {});
}

std::unique_ptr<Graph> Graph::clone() const {
  auto copy = std::make_unique<Graph>(facts, function);
  copy->osr_offset = osr_offset;
  copy->inlinings = inlinings;
  copy->assumptions = assumptions;
  copy->rewrites = rewrites;
  // With room for what lowering adds.
  copy->nodes_.reserve(2 * nodes_.size());
  copy->details_.reserve(2 * nodes_.size());
  copy->edges_.reserve(2 * edges_.size());
  copy->nodes_ = nodes_;
  copy->details_ = details_;
  copy->edges_ = edges_;
  copy->present_ = present_;
  copy->suspects_ = suspects_;
  copy->loop_count_ = loop_count_;
  copy->leaves_ = leaves_;
  return copy;
}

std::shared_ptr<const ControlFlow> Graph::control_flow() {
  if (!control_flow_) control_flow_ = std::make_shared<ControlFlow>(*this);
  return control_flow_;
}

std::vector<Node> Graph::chain_order() {
  if (!chain_order_.empty()) return chain_order_;
  NodeMap<uint32_t> arrivals(*this);
  for (std::vector<Node> pending{start()}; !pending.empty();) {
    Node node = pending.back();
    pending.pop_back();
    for (; node; node = node.next()) {
      const bool waits = node.is(Op::Merge) || node.is(Op::Loop);
      if (waits && ++arrivals[node] != (node.is(Op::Merge) ? node.control_count() : 1)) break;
      chain_order_.push_back(node);
      if (node.is(Op::Branch)) pending.insert(pending.end(), {node.successor(false), node.successor(true)});
    }
  }
  return chain_order_;
}

void Graph::forget_control_flow() {
  control_flow_.reset();
  chain_order_.clear();
}

std::vector<Node> Graph::nodes() {
  facts.work.spend(present_.size());
  std::vector<Node> result;
  result.reserve(present_.size());
  for (NodeId id : present_) {
    if (!nodes_[id].is_removed) result.emplace_back(this, id);
  }
  return result;
}

void Graph::connect(uint32_t edge, NodeId input) {
  const uint32_t old_first = nodes_[input].first_use;
  edges_[edge].input = input;
  edges_[edge].previous_use = 0;
  edges_[edge].next_use = old_first;
  edges_[old_first].previous_use = edge;
  nodes_[input].first_use = edge;
  if (links_chain(edge)) nodes_[input].next_edge = edge;
}

void Graph::disconnect(uint32_t edge) {
  const Edge& link = edges_[edge];
  if (nodes_[link.input].next_edge == edge) nodes_[link.input].next_edge = 0;
  (link.previous_use ? edges_[link.previous_use].next_use : nodes_[link.input].first_use) = link.next_use;
  edges_[link.next_use].previous_use = link.previous_use;
  if (!nodes_[link.input].first_use || links_chain(edge)) suspects_.push_back(link.input);
}

void Graph::rewire(Node user, Nodes values, Nodes states, Node effect, Nodes controls) {
  facts.work.spend(1 + values.size() + controls.size());
  NodeData& data = nodes_[user.id()];
  const size_t old_count = user.input_count();
  const auto is_kept = [&](size_t index) { return controls[index] == user.control(index); };
  if (controls.size() != user.control_count() ||
      !std::ranges::all_of(std::views::iota(size_t{0}, controls.size()), is_kept)) {
    forget_control_flow();
    suspects_.push_back(user.id());
  }
  for (size_t i = 0; i < old_count; ++i) disconnect(data.first_edge + i);
  data.value_count = values.size();
  data.state_count = states.size();
  data.has_effect = static_cast<bool>(effect);
  data.control_count = controls.size();
  if (user.input_count() > old_count) {
    data.first_edge = edges_.size();
    for (size_t count = user.input_count(); count > 0; --count) edges_.emplace_back().user = user.id();
  }
  uint32_t edge = data.first_edge;
  for (Node value : values) connect(edge++, value.id());
  for (Node state : states) connect(edge++, state.id());
  if (effect) connect(edge++, effect.id());
  for (Node control : controls) connect(edge++, control.id());
}

Node Graph::add(Op op, Nodes values, const Parameters& parameters, Nodes states, Nodes controls) {
  const Node added = node(nodes_.size());
  nodes_.push_back({.op = op});
  details_.push_back({.position = current_position, .made_by = current_rewrite, .parameters = parameters});
  present_.push_back(added.id());
  suspects_.push_back(added.id());
  loop_count_ += op == Op::Loop;
  // From the copy, since `parameters` may have been another node's, which has just moved.
  for (size_t i = 0; i < info(op).parameters.size; ++i) set_parameter(added, i, added.parameters()[i]);
  rewire(added, values, states, {}, controls);
  return added;
}

Node Graph::leaf(Op op, Parameter parameter) {
  parameter = conform(facts, op, 0, parameter);
  NodeId& id = leaves_[{op, parameter.bits}];
  if (nodes_[id].is_removed || details_[id].parameters[0] != parameter) id = add(op, {}, {parameter}).id();
  return node(id);
}

void Graph::set_parameter(Node node, size_t index, Parameter parameter) {
  if (node.control_count() > 0) forget_control_flow();
  details_[node.id()].parameters[index] = conform(facts, node.op(), index, parameter);
}

void Graph::set_input(Node user, size_t index, Node input) {
  const uint32_t edge = nodes_[user.id()].first_edge + index;
  if (is_control(edge)) forget_control_flow();
  disconnect(edge);
  connect(edge, input.id());
}

void Graph::set_control(Node user, Node control, size_t index) {
  set_input(user, user.input_count() - user.control_count() + index, control);
}

void Graph::set_values(Node user, Nodes values) {
  rewire(user, values, states_of(user), user.effect(), controls_of(user));
}
void Graph::set_states(Node user, Nodes states) {
  rewire(user, user.values(), states, user.effect(), controls_of(user));
}
void Graph::set_controls(Node user, Nodes controls) { rewire(user, user.values(), states_of(user), {}, controls); }
void Graph::set_effect(Node read, Node last_write) { rewire(read, read.values(), states_of(read), last_write, {}); }

void Graph::replace_value_uses(Node old_node, Node new_node) {
  for (const Use& use : old_node.uses()) {
    if (use.carries_value()) set_input(use.user, use.index, new_node);
  }
}

void Graph::move_successor(Node node, Node control) {
  for (const Use& use : node.uses()) {
    if (use.carries_value() || use.user.is(Op::Phi)) continue;
    if (!control) control = add(Op::Dead, {});
    set_input(use.user, use.index, control);
  }
}

void Graph::unlink(Node node) {
  move_successor(node, node.control());
  set_controls(node, {});
}

void Graph::link_before(Node node, Node place) {
  set_controls(node, {place.control()});
  set_control(place, node);
}

void Graph::link_after(Node node, Node place) {
  for (const Use& use : place.uses()) {
    if (use.kind == EdgeKind::Control && !use.user.is(Op::Phi)) set_input(use.user, use.index, node);
  }
  set_controls(node, {place});
}

void Graph::remove(Node node) {
  loop_count_ -= node.is(Op::Loop) && !node.is_removed();
  rewire(node, {}, {}, {}, {});
  nodes_[node.id()].is_removed = true;
  details_[node.id()].removed_by = current_rewrite;
}

}  // namespace seafan
