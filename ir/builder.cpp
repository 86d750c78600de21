#include "ir/builder.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ir/fold.h"
#include "ir/values.h"

namespace seafan {

Node Builder::add(Op op, Nodes values, const Parameters& parameters) {
  const OpInfo& row = info(op);
  if (row.placement == Placement::Pure) return edit.make(op, values, parameters);

  const Node both[] = {state_before, state_after};
  std::span<const Node> states(both, row.state_count());
  if (row.exits == Exits::Call || row.exits == Exits::Throws) states = std::span(both).subspan(1);
  const Node node =
      edit.graph.add(op, values, parameters, states, {control_ ? control_ : edit.graph.add(Op::Dead, {})});
  edit.test_count += row.exits == Exits::Eager;
  if (const Node simpler = edit.fold_new(node)) return simpler;
  if (control_ && cannot_pass(node) && edit.fold_at_construction(node, kCannotPassRule)) {
    edit.end_after(node);
    control_ = {};
  }
  if (control_) control_ = row.placement == Placement::Tail ? Node() : node;
  if (!row.can_throw()) return node;

  edit.graph.set_on_throw(node, on_throw);
  if (on_throw == OnThrow::Catch) {
    const Node returned = branch(edit.graph.add(Op::IsException, {node}), Likelihood::Unlikely);
    jump(thrown);
    control_ = returned;
  }
  return node;
}

Node Builder::refine(Node value, TypeMask mask) { return add(Op::Refine, {value}, {mask, -HUGE_VAL, HUGE_VAL}); }

Node Builder::refine(Node value, int32_t min, int32_t max) {
  return add(Op::Refine, {value}, {TypeMask::Smi, static_cast<double>(min), static_cast<double>(max)});
}

Node Builder::branch(Node condition, Likelihood likelihood) {
  ++edit.test_count;
  if (!control_) return {};
  if (const auto known = as_bool(condition)) return *known ? Node() : std::exchange(control_, {});
  const Node fork = edit.graph.add(Op::Branch, {condition}, {likelihood}, {}, {control_});
  control_ = edit.graph.add(Op::IfTrue, {}, {}, {}, {fork});
  return edit.graph.add(Op::IfFalse, {}, {}, {}, {fork});
}

void Builder::jump(Join& join, Nodes values) {
  if (!control_) return;
  join.controls_.push_back(std::exchange(control_, {}));
  join.values_.insert(join.values_.end(), values.begin(), values.end());
}

std::vector<Node> Builder::bind(Join& join) {
  Join paths = std::exchange(join, {});
  const size_t path_count = paths.controls_.size();
  if (path_count < 2) {
    control_ = path_count ? paths.controls_[0] : Node();
    return std::move(paths.values_);
  }
  control_ = edit.graph.add(Op::Merge, {}, {}, {}, paths.controls_);
  const size_t value_count = paths.values_.size() / path_count;
  std::vector<Node> inputs(path_count);
  for (size_t i = 0; i < value_count; ++i) {
    bool agree = true;
    for (size_t path = 0; path < path_count; ++path)
      agree &= (inputs[path] = paths.values_[path * value_count + i]) == paths.values_[i];
    if (!agree) paths.values_[i] = edit.graph.add(Op::Phi, inputs, {inputs[0].rep()}, {}, {control_});
  }
  paths.values_.resize(value_count);
  return std::move(paths.values_);
}

Splice::Splice(Editor& edit, Node node) : Builder(edit, node.control()), node_(node) {
  state_before = node.state();
  if (node.info().can_throw()) state_after = node.state_after();
  on_throw = node.on_throw();
}

void Splice::finish(Node result) {
  Graph& graph = edit.graph;
  if (node_.on_throw() == OnThrow::Catch) {
    const Node test = node_.next(), returned = test.successor(false), threw = test.successor(true);
    graph.move_successor(returned, control());
    bind(thrown);
    graph.move_successor(threw, control());
    for (Node node : {returned, threw, test}) graph.remove(node);
  } else {
    graph.move_successor(node_, control());
  }
  graph.replace_value_uses(node_, result ? result : edit.undefined());
  graph.remove(node_);
}

void Splice::finish(Join& join) {
  const std::vector<Node> values = bind(join);
  finish(values.empty() ? Node() : values[0]);
}

}  // namespace seafan
