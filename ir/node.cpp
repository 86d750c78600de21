// What a Node answers about itself.
#include <algorithm>

#include "ir/graph.h"
#include "ir/machine.h"

namespace seafan {

Rep rep_of_elements(ElementsKind kind) {
  if (holds_doubles(kind) || kind == ElementsKind::Float32 || kind == ElementsKind::Float64) return Rep::Float64;
  return is_typed(kind) ? Rep::Int32 : Rep::Tagged;
}

Rep Node::rep_by_parameter() const {
  const OpInfo& row = info();
  if (row.result == Rep::OfInput) return value().rep();
  switch (row.parameters[0]) {
    case ParameterKind::Field: return field().rep;
    case ParameterKind::Elements: return rep_of_elements(elements_kind());
    case ParameterKind::Width: return rep_of(width());
    case ParameterKind::Helper: return seafan::info(helper()).result;
    default: return held_as();
  }
}

AliasSet Node::aliases_by_parameter() const {
  if (info().has(ParameterName::field_id)) return facts().alias_class_of(field_id());
  return info().has(ParameterName::alias) ? set_of(alias()) : alias_class(elements_kind());
}

const Site& Node::site() const { return facts()[site_id()]; }
std::span<const ShapeId> Node::shapes() const { return facts().shapes_in(shape_list()); }

std::vector<Node> Node::values(size_t first) const {
  facts().work.spend(value_count());
  std::vector<Node> result(value_count() - std::min(first, value_count()));
  for (size_t i = 0; i < result.size(); ++i) result[i] = input(first + i);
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

std::vector<Node> Node::phis() const {
  std::vector<Node> result;
  if (!is(Op::Merge) && !is(Op::Loop)) return result;
  for (uint32_t edge = graph_->nodes_[id_].first_use[false]; edge; edge = graph_->edges_[edge].next_use) {
    if (graph_->edges_[edge].role == Graph::Role::OfPhi) result.emplace_back(graph_, NodeId{graph_->edges_[edge].user});
  }
  facts().work.spend(result.size());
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
