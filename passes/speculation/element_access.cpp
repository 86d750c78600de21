#include "passes/speculation/element_access.h"

#include <algorithm>

namespace seafan {
namespace {

ElementsKind packed(ElementsKind kind) { return static_cast<ElementsKind>(static_cast<int>(kind) & ~1); }

// The least kind that the value's type, and the checks that have failed on it, call for.
ElementsKind kind_needed_for(Node value, Failures failed) {
  const TypeMask type = known_type(value);
  if (!overlaps(type, TypeMask::Number) || failed.has(DeoptReason::NotANumber)) return ElementsKind::Packed;
  const bool has_been_double = failed.has(DeoptReason::NotASmi) || failed.has(DeoptReason::LostPrecision);
  if (!has_been_double && overlaps(type, TypeMask::Smi)) return ElementsKind::PackedSmi;
  return is_within(type, TypeMask::Number) ? ElementsKind::PackedDouble : ElementsKind::PackedSmi;
}

}  // namespace

std::vector<ElementGroup> group_by_elements(const Facts& facts, std::span<const ShapeId> shapes) {
  std::vector<ElementGroup> groups;
  for (ShapeId shape : shapes) {
    const ElementsKind kind = facts[shape].elements;
    CellKind holder = facts[shape].kind;
    if (holder == CellKind::TypedArray) {
      if (holds_bigints(kind)) return {};
    } else if (holder != CellKind::String) {
      if (!is_object_kind(holder) || is_exotic_kind(holder) || !is_fast(kind)) return {};
      if (holder != CellKind::Array) holder = CellKind::Object;
    }
    const auto found = std::ranges::find_if(groups, [&](const ElementGroup& group) {
      return group.holder == holder &&
             (is_typed(kind) ? group.kind == kind : holds_doubles(group.kind) == holds_doubles(kind));
    });
    if (found == groups.end()) {
      groups.push_back({{shape}, kind, holder});
    } else {
      found->shapes.push_back(shape);
      if (is_fast(kind)) found->kind = generalize(found->kind, kind);
    }
  }
  return groups;
}

std::vector<std::vector<ShapeId>> shapes_of(const std::vector<ElementGroup>& groups) {
  std::vector<std::vector<ShapeId>> shapes;
  shapes.reserve(groups.size());
  for (const ElementGroup& group : groups) shapes.push_back(group.shapes);
  return shapes;
}

bool inherits_no_elements(const Facts& facts, std::span<const ShapeId> shapes) {
  return std::ranges::all_of(shapes, [&](ShapeId shape) { return facts[shape].no_inherited_elements.has_value(); });
}

void assume_no_inherited_elements(Editor& edit, std::span<const ShapeId> shapes) {
  for (ShapeId shape : shapes) edit.assume(*edit.facts[shape].no_inherited_elements);
}

StorePreparation::StorePreparation(Facts& facts, Node store, std::span<const ShapeId> shapes, Node value,
                                   bool may_grow) {
  ElementsKind widest = kind_needed_for(value, store.failures());
  for (ShapeId shape : shapes) {
    if (is_fast(facts[shape].elements)) widest = generalize(widest, facts[shape].elements);
  }
  if (may_grow && store.failures().count > 1) widest = to_holey(widest);
  std::vector<ShapeId> targets;
  for (ShapeId shape : shapes) {
    const ShapeFact& fact = facts[shape];
    ShapeId target = shape;
    if (fact.kind != CellKind::TypedArray) {
      if (!is_object_kind(fact.kind) || !is_fast(fact.elements) || !fact.has_plain_elements) return;
      // Only a store that may leave a gap cares whether the elements are packed.
      const ElementsKind kind = generalize(fact.elements, may_grow ? widest : packed(widest));
      if (kind != fact.elements) target = facts.elements_transition(shape, kind);
      if (target == ShapeId::None) return;
      if (target != shape) sources_by_target_[target].push_back(shape);
    }
    if (std::ranges::find(targets, target) == targets.end()) targets.push_back(target);
  }
  groups_ = group_by_elements(facts, targets);
}

void StorePreparation::widen_elements(Builder& build, Node receiver) const {
  for (const auto& [target, sources] : sources_by_target_) {
    build.add(Op::TransitionElements, {receiver}, {build.edit.facts.shape_list(sources), target});
  }
}

Node checked_for_elements(Builder& build, Node value, ElementsKind kind) {
  if (holds_doubles(kind)) return checked_float64(build, value);
  return holds_smis(kind) ? build.edit.box(checked_int32(build, value)) : value;
}

Node array_length(Builder& build, Node array) {
  return build.add(Op::UnboxInt32, {build.load(array, fields::array_length())});
}

Node load_element(Builder& build, Node elements, Node index, ElementsKind kind, bool allows_hole) {
  Editor& edit = build.edit;
  const Node element = build.add(Op::LoadElement, {elements, index}, {kind});
  if (!is_holey(kind)) return edit.box(element);
  if (!holds_doubles(kind) && !allows_hole)
    return build.add(Op::CheckType, {element}, {~TypeMask::Hole, DeoptReason::Hole});
  const Node is_hole = holds_doubles(kind) ? build.add(Op::Float64IsHole, {element})
                                           : build.add(Op::SameWord, {element, edit.constant(ConstantId::Hole)});
  if (allows_hole) return build.add(Op::Select, {is_hole, edit.undefined(), edit.box(element)}, {Rep::Tagged});
  build.add(Op::CheckTrue, {build.add(Op::Not, {is_hole})}, {DeoptReason::Hole});
  return edit.box(element);
}

}  // namespace seafan
