#include "ir/graph.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "ir/control_flow.h"
#include "ir/op_groups.h"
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
  constexpr size_t kLeastRoom = 16;
  reserve(kLeastRoom);
  nodes_[0].is_removed = true;
  add(Op::Start, {});
}

void Graph::reserve(size_t node_count) {
  constexpr size_t kUsualInputCount = 5;
  nodes_.reserve(node_count);
  details_.reserve(node_count);
  present_.reserve(node_count);
  suspects_.reserve(node_count);
  edges_.reserve(node_count * kUsualInputCount);
}

std::unique_ptr<Graph> Graph::clone() const {
  auto copy = std::make_unique<Graph>(facts, function);
  copy->osr_offset = osr_offset;
  copy->inlinings = inlinings;
  copy->assumptions = assumptions;
  copy->rewrites = rewrites;
  // With room for what lowering adds.
  copy->reserve(2 * nodes_.size());
  copy->nodes_ = nodes_;
  copy->details_ = details_;
  copy->edges_ = edges_;
  copy->present_ = present_;
  copy->suspects_ = suspects_;
  copy->loops_ = loops_;
  copy->leaves_ = leaves_;
  copy->has_floating_reads_ = has_floating_reads_;
  return copy;
}

std::shared_ptr<const ControlFlow> Graph::control_flow() {
  if (!control_flow_) control_flow_ = std::make_shared<ControlFlow>(*this);
  return control_flow_;
}

std::vector<Node> Graph::chain_order() {
  find_chain_order();
  return chain_order_;
}

std::vector<Node> Graph::chain_order_of(const OpSet& ops) {
  std::vector<Node> result = nodes_of(ops);
  if (result.empty()) return result;
  find_chain_order();
  const auto end = std::ranges::copy_if(chain_order_, result.begin(), [&](Node node) { return ops.has(node.op()); });
  result.erase(end.out, result.end());
  return result;
}

void Graph::find_chain_order() {
  if (!chain_order_.empty()) return;
  chain_order_.reserve(present_.size());
  NodeMap<uint32_t> arrivals(*this);
  for (std::vector<Node> pending{start()}; !pending.empty();) {
    Node node = pending.back();
    pending.pop_back();
    for (; node; node = node.next()) {
      const bool waits = node.is(Op::Merge) || node.is(Op::Loop);
      if (waits && ++arrivals[node] != (node.is(Op::Merge) ? node.control_count() : 1)) break;
      chain_order_.emplace_back(this, node.id());
      if (!node.is(Op::Branch)) continue;
      pending.push_back(node.successor(false));
      pending.push_back(node.successor(true));
    }
  }
}

void Graph::forget_control_flow() {
  control_flow_.reset();
  chain_order_.clear();
}

template <class Test>
std::vector<Node> Graph::nodes_where(Test test) {
  facts.work.spend(present_.size());
  const auto is_wanted = [&](NodeId id) { return test(nodes_[id]) > nodes_[id].is_removed; };
  // Counting and filling take no branch that the nodes decide, and so cost less than one walk with such a branch.
  size_t count = 0;
  for (NodeId id : present_) count += is_wanted(id);
  std::vector<Node> result(count);
  for (size_t filled = 0, next = 0; filled < count; filled += is_wanted(present_[next++]))
    result[filled] = node(present_[next]);
  return result;
}

std::vector<Node> Graph::nodes() {
  return nodes_where([](const NodeData&) { return true; });
}
std::vector<Node> Graph::nodes_of(Op wanted) {
  return nodes_where([=](const NodeData& data) { return data.op == wanted; });
}
std::vector<Node> Graph::nodes_of(const OpSet& ops) {
  return nodes_where([&](const NodeData& data) { return ops.has(data.op); });
}
std::vector<Node> Graph::unfolded_nodes() {
  return nodes_where([](const NodeData& data) { return data.is_unfolded; });
}

size_t Graph::count_of(const OpSet& ops) const {
  size_t count = 0;
  for (NodeId id : present_) count += ops.has(nodes_[id].op) > nodes_[id].is_removed;
  return count;
}

inline void Graph::connect(uint32_t edge, NodeId input) {
  Edge& link = edges_[edge];
  link.input = input;
  link.previous_use = 0;
  link.next_use = std::exchange(nodes_[input].first_use[link.role == Role::Link], edge);
  edges_[link.next_use].previous_use = edge;
}

inline void Graph::disconnect(uint32_t edge) {
  const Edge link = edges_[edge];
  const bool is_link = link.role == Role::Link;
  (link.previous_use ? edges_[link.previous_use].next_use : nodes_[link.input].first_use[is_link]) = link.next_use;
  edges_[link.next_use].previous_use = link.previous_use;
  if (is_link || !(link.previous_use | link.next_use)) suspects_.push_back(link.input);
}

void Graph::redirect(uint32_t edge, NodeId input) {
  const Edge& link = edges_[edge];
  if (link.role >= Role::OfPhi) forget_control_flow();
  nodes_[link.user].is_unfolded |= link.role == Role::Value;
  disconnect(edge);
  connect(edge, input);
}

void Graph::disconnect_inputs(NodeId user) {
  const uint32_t first = nodes_[user].first_edge, end = first + nodes_[user].input_count;
  for (uint32_t edge = first; edge < end; ++edge) disconnect(edge);
}

void Graph::append_edges(NodeId user, Nodes values, Nodes states, Node effect, Nodes controls) {
  facts.work.spend(1 + values.size() + controls.size());
  NodeData& data = nodes_[user];
  data.value_count = values.size();
  data.state_count = states.size();
  data.has_effect = static_cast<bool>(effect);
  data.control_count = controls.size();
  data.input_count = values.size() + states.size() + data.has_effect + controls.size();
  uint32_t edge = data.first_edge = edges_.size();
  edges_.resize(edge + data.input_count);
  Edge* const edges = edges_.data();
  NodeData* const nodes = nodes_.data();
  const auto append = [&](Node input, Role role) {
    const uint32_t next = std::exchange(nodes[input.id()].first_use[role == Role::Link], edge);
    edges[next].previous_use = edge;
    edges[edge++] = {input.id(), user, role, 0, next};
  };
  for (Node value : values) append(value, Role::Value);
  for (Node state : states) append(state, Role::State);
  if (effect) append(effect, Role::Effect);
  for (Node control : controls) append(control, data.op == Op::Phi ? Role::OfPhi : Role::Link);
}

void Graph::rewire(Node user, Nodes values, Nodes states, Node effect, Nodes controls) {
  const auto is_kept = [&](size_t index) { return controls[index] == user.control(index); };
  if (controls.size() != user.control_count() ||
      !std::ranges::all_of(std::views::iota(size_t{0}, controls.size()), is_kept)) {
    forget_control_flow();
    suspects_.push_back(user.id());
  }
  disconnect_inputs(user.id());
  append_edges(user.id(), values, states, effect, controls);
  nodes_[user.id()].is_unfolded = true;
}

// It writes each field in its place: a copy of a struct that has just been filled stalls the processor.
Node Graph::add(Op op, Nodes values, const Parameters& parameters, Nodes states, Nodes controls) {
  // `parameters` may be another node's, which are about to move.
  if (details_.size() == details_.capacity()) {
    const Parameters copy = parameters;
    reserve(2 * details_.size());
    return add(op, values, copy, states, controls);
  }
  const Node added = node(nodes_.size());
  nodes_.emplace_back().op = op;
  NodeDetails& details = details_.emplace_back();
  details.position = current_position;
  details.made_by = current_rewrite;
  for (size_t i = 0; i < kMaxParameters; ++i) {
    details.parameters[i].bits = parameters[i].bits;
    details.parameters[i].written = parameters[i].written;
  }
  for (size_t i = 0; i < info(op).parameters.size; ++i) {
    if (!conforms(op, i, parameters[i].written)) details.parameters[i] = conform(facts, op, i, parameters[i]);
  }
  present_.push_back(added.id());
  suspects_.push_back(added.id());
  if (op == Op::Loop) loops_.push_back(added.id());
  if (!controls.empty()) forget_control_flow();
  append_edges(added.id(), values, states, {}, controls);
  return added;
}

Node Graph::leaf(Op op, Parameter parameter) {
  if (!conforms(op, 0, parameter.written)) parameter = conform(facts, op, 0, parameter);
  NodeId& id = leaves_.entry(mix_hash(static_cast<uint64_t>(op), mix_hash(0, parameter.bits)), [&](NodeId known) {
    return nodes_[known].op == op && details_[known].parameters[0] == parameter;
  });
  if (id == IdTable<NodeId>::kAbsent || nodes_[id].is_removed) id = add(op, {}, {parameter}).id();
  return node(id);
}

void Graph::set_parameter(Node node, size_t index, Parameter parameter) {
  if (node.control_count() > 0) forget_control_flow();
  details_[node.id()].parameters[index] = conform(facts, node.op(), index, parameter);
  nodes_[node.id()].is_unfolded = true;
}

void Graph::set_input(Node user, size_t index, Node input) {
  redirect(nodes_[user.id()].first_edge + index, input.id());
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
void Graph::set_effect(Node read, Node last_write) {
  has_floating_reads_ = true;
  rewire(read, read.values(), states_of(read), last_write, {});
}

template <class Test>
void Graph::redirect_uses(uint32_t first_edge, NodeId input, Test is_wanted) {
  size_t count = 0;
  for (uint32_t edge = first_edge, next = 0; edge; edge = next, ++count) {
    next = edges_[edge].next_use;
    if (is_wanted(edges_[edge])) redirect(edge, input);
  }
  facts.work.spend(count);
}

void Graph::replace_value_uses(Node old_node, Node new_node) {
  redirect_uses(nodes_[old_node.id()].first_use[false], new_node.id(),
                [](const Edge& edge) { return edge.role <= Role::State; });
}

void Graph::move_successor(Node node, Node control) {
  const auto is_effect = [](const Use& use) { return use.kind == EdgeKind::Effect; };
  const bool has_reads_tied = has_floating_reads_ && node.find_use(is_effect);
  const auto [first_other, first_link] = nodes_[node.id()].first_use;
  if (!first_link && !has_reads_tied) return;
  if (!control) control = add(Op::Dead, {});
  if (has_reads_tied)
    redirect_uses(first_other, control.id(), [](const Edge& edge) { return edge.role == Role::Effect; });
  redirect_uses(first_link, control.id(), [](const Edge&) { return true; });
}

void Graph::unlink(Node node) {
  move_successor(node, node.control());
  // Its controls are its last inputs.
  NodeData& data = nodes_[node.id()];
  for (; data.control_count > 0; --data.control_count) disconnect(data.first_edge + --data.input_count);
  forget_control_flow();
  suspects_.push_back(node.id());
}

void Graph::link_before(Node node, Node place) {
  set_controls(node, {place.control()});
  set_control(place, node);
}

void Graph::link_after(Node node, Node place) {
  redirect_uses(nodes_[place.id()].first_use[true], node.id(), [](const Edge&) { return true; });
  set_controls(node, {place});
}

void Graph::remove(Node node) {
  NodeData& data = nodes_[node.id()];
  if (data.op == Op::Loop) std::erase(loops_, node.id());
  if (data.control_count > 0) forget_control_flow();
  if (data.first_use[true]) suspects_.push_back(node.id());
  disconnect_inputs(node.id());
  data.value_count = data.state_count = data.control_count = data.input_count = 0;
  data.has_effect = false;
  data.is_removed = true;
  details_[node.id()].removed_by = current_rewrite;
}

}  // namespace seafan
