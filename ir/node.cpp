// What a Node answers about itself.
#include <algorithm>

#include "ir/graph.h"
#include "ir/machine.h"

namespace seafan {
namespace {

AliasSet resolve(Node node, AliasSet set) {
  if (set != alias::OfParameter) return set;
  if (node.info().has(ParameterName::field_id)) return alias_class(node.field());
  return node.info().has(ParameterName::alias) ? set_of(node.alias()) : alias_class(node.elements_kind());
}

}  // namespace

Rep rep_of_elements(ElementsKind kind) {
  if (holds_doubles(kind) || kind == ElementsKind::Float32 || kind == ElementsKind::Float64) return Rep::Float64;
  return is_typed(kind) ? Rep::Int32 : Rep::Tagged;
}

Rep Node::rep() const {
  const OpInfo& row = info();
  if (row.result == Rep::OfInput) return value().rep();
  if (row.result != Rep::OfParameter) return row.result;
  switch (row.parameters[0]) {
    case ParameterKind::Field: return field().rep;
    case ParameterKind::Elements: return rep_of_elements(elements_kind());
    case ParameterKind::Width: return rep_of(width());
    case ParameterKind::Helper: return seafan::info(helper()).result;
    default: return held_as();
  }
}

AliasSet Node::reads() const { return resolve(*this, info().reads); }
AliasSet Node::writes() const { return resolve(*this, info().writes); }

const Field& Node::field() const { return facts()[field_id()]; }
const Site& Node::site() const { return facts()[site_id()]; }
std::span<const ShapeId> Node::shapes() const { return facts().shapes_in(shape_list()); }

std::vector<Node> Node::values(size_t first) const {
  facts().work.spend(value_count());
  std::vector<Node> result;
  result.reserve(value_count());
  for (size_t i = first; i < value_count(); ++i) result.push_back(input(i));
  return result;
}

std::vector<Use> Node::uses() const {
  constexpr size_t kUsualCount = 8;
  std::vector<Use> result;
  if (has_uses()) result.reserve(kUsualCount);
  for_each_use([&](const Use& use) { result.push_back(use); });
  return result;
}

bool Node::has_value_uses() const {
  return find_use([](const Use& use) { return use.carries_value(); }).has_value();
}

bool Node::has_one_use() const {
  size_t count = 0;
  find_use([&](const Use& use) { return (count += use.kind != EdgeKind::Control) > 1; });
  return count == 1;
}

// Every walk of the control flow comes here, so it reads the arrays itself.
Node Node::next() const {
  if (is(Op::Branch)) return {};
  const Graph::Edge* edges = graph_->edges_.data();
  uint32_t edge = graph_->nodes_[id_].next_edge;
  if (!edge) edge = graph_->nodes_[id_].first_use;
  while (edge && !graph_->links_chain(edge)) edge = edges[edge].next_use;
  return edge ? Node(graph_, edges[edge].user) : Node();
}

Node Node::successor(bool condition) const {
  const auto use = find_use([=](const Use& use) { return use.user.is(condition ? Op::IfTrue : Op::IfFalse); });
  return use ? use->user : Node();
}

std::vector<Node> Node::phis() const {
  std::vector<Node> result;
  if (!is(Op::Merge) && !is(Op::Loop)) return result;
  for_each_use([&](const Use& use) {
    if (use.user.is(Op::Phi) && use.kind == EdgeKind::Control) result.push_back(use.user);
  });
  std::ranges::sort(result);
  return result;
}

FunctionId Node::function() const {
  const int32_t inlining = position().inlining;
  return inlining == Position::kNotInlined ? graph_->function : graph_->inlinings[inlining].function;
}

Failures Node::failures() const {
  const auto& all = facts()[function()].failures;
  const auto found = all.find(position().bytecode_offset);
  return found == all.end() ? Failures() : found->second;
}

}  // namespace seafan
