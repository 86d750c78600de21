// Folding of boxes, checks, tests and loads whose outcome their inputs' nodes already tell, where that takes facts or
// an op's parameter. The rest is in ir/rules/tagged.rules.
#include <algorithm>
#include <cmath>
#include <string>

#include "ir/fold_rules.h"
#include "ir/values.h"
#include "support/numbers.h"

namespace seafan {
namespace {

Folded unbox_constant(Editor& edit, Node unbox) {
  const auto number = as_number(unbox.value());
  if (!number) return {};
  if (unbox.is(Op::UnboxFloat64)) return {edit.float64(*number), "unbox-boxed"};
  return {is_known(unrefined(unbox.value()), TypeMask::Smi) ? edit.int32(static_cast<int32_t>(*number)) : Node(),
          "unbox-boxed"};
}

Folded fold_type_test(Editor& edit, Node value, TypeMask mask) {
  const TypeMask type = known_type(value);
  if (is_within(type, mask)) return {edit.boolean(true), "known-type"};
  return {overlaps(type, mask) ? Node() : edit.boolean(false), "known-type"};
}

// Two words of these types may be === and yet differ.
TypeMask equal_by_content(TypeMask type) {
  if (overlaps(type, TypeMask::Number)) type = type | TypeMask::Number;
  return overlaps(type, TypeMask::String) ? type | TypeMask::String : type;
}

Folded fold_same_word(Editor& edit, Node left, Node right) {
  const Node a = unrefined(left), b = unrefined(right);
  if (a == b && !a.is(Op::BoxFloat64)) return {edit.boolean(true), "same-node"};
  if (!overlaps(equal_by_content(known_type(left)), known_type(right))) return {edit.boolean(false), "disjoint-types"};
  const auto is_own_identity = [](Node node) { return node.is(Op::Constant) || node.is(Op::Allocate); };
  if (is_own_identity(a) && is_own_identity(b)) return {edit.boolean(false), "distinct-cells"};
  // typeof x === "..." once the two have met, after inlining
  for (size_t i = 0; a.is(Op::TypeOf) && b.is(Op::Constant) && i < std::size(kTypeofNames); ++i) {
    if (edit.facts[*as_constant(b)].text != kTypeofNames[i]) continue;
    return {edit.make(Op::IsType, {a.value()}, {type_with_typeof(static_cast<TypeofResult>(i))}), "compare-typeof"};
  }
  return {};
}

Folded fold_strict_equal(Editor& edit, Node left, Node right) {
  return {overlaps(equal_by_content(known_type(left)), known_type(right)) ? Node() : edit.boolean(false),
          "disjoint-types"};
}

bool has_one_unit(Node string) {
  const auto constant = as_constant(string);
  if (!constant) return unrefined(string).is(Op::StringFromCode);
  const ConstantFact& fact = string.facts()[*constant];
  return is_within(fact.type, TypeMask::String) && fact.text.size() == 1;
}

Node only_unit(Editor& edit, Node string) {
  if (const auto constant = as_constant(string)) return edit.int32(edit.facts[*constant].text[0]);
  return edit.make(Op::Int32And, {unrefined(string).value(), edit.int32(0xFFFF)});
}

Folded compare_code_units(Editor& edit, Op op, Node left, Node right) {
  if (!has_one_unit(left) || !has_one_unit(right)) return {};
  return {edit.make(op, {only_unit(edit, left), only_unit(edit, right)}), "compare-code-units"};
}

Folded fold_known_value(Editor& edit, const KnownValue& known, std::string_view rule) {
  if (known.value == ConstantId::None) return {};
  edit.assume(known.assumptions);
  return {edit.constant(known.value), rule};
}

Folded fold_typeof(Editor& edit, Node value) {
  for (size_t i = 0; i < std::size(kTypeofNames); ++i) {
    if (!is_known(value, type_with_typeof(static_cast<TypeofResult>(i)))) continue;
    return fold_known_value(edit, edit.facts.root("typeof " + std::string(kTypeofNames[i])), "known-typeof");
  }
  return {};
}

Folded fold_immutable_load(Editor& edit, Node load) {
  const Node cell = unrefined(load.value());
  const Field& field = load.field();
  if (field.rep != Rep::Tagged) return {};
  if (cell.is(Op::Constant))
    return fold_known_value(edit, edit.facts.word(*as_constant(cell), field.offset), "constant-word");
  if (!load.is(Op::LoadImmutable)) return {};
  if (cell.is(Op::JSCreateClosure) && field == fields::function_context()) return {cell.value(), "word-of-new-cell"};
  const size_t index = word_index(field.offset);
  return {cell.is(Op::Allocate) && index < cell.value_count() ? cell.value(index) : Node(), "word-of-new-cell"};
}

// A constant stays in its shape for as long as that is stable.
std::optional<bool> has_stable_shape_in(Editor& edit, Node test) {
  const auto constant = as_constant(test.value());
  if (!constant || edit.facts[*constant].shape == ShapeId::None) return std::nullopt;
  const ShapeId shape = edit.facts[*constant].shape;
  if (edit.facts[shape].stability == AssumptionId::None) return std::nullopt;
  edit.assume(edit.facts[shape].stability);
  return std::ranges::find(test.shapes(), shape) != test.shapes().end();
}

Folded fold_phi(Node phi) {
  Node only;
  for (size_t i = 0; i < phi.value_count(); ++i) {
    const Node input = phi.value(i);
    if (input == phi || input == only) continue;
    if (only) return {};
    only = input;
  }
  return {only, "redundant-phi"};
}

Folded keep_if(bool is_redundant, Node check, std::string_view rule) {
  return {is_redundant ? check.value() : Node(), rule};
}

}  // namespace

Folded fold_values(Editor& edit, Node node) {
  const Node value = node.value();
  switch (node.op()) {
    case Op::Phi: return fold_phi(node);
    case Op::BoxInt32:
    case Op::BoxFloat64:
      if (const auto constant = as_number(value)) return {edit.number(*constant), "box-constant"};
      return {};
    case Op::UnboxInt32:
    case Op::UnboxFloat64: return unbox_constant(edit, node);
    case Op::CheckTrue: return keep_if(as_bool(value) == true, node, "known-condition");
    case Op::CheckType: return keep_if(is_known(value, node.mask()), node, "known-type");
    case Op::Refine:
      // One with a range stays even on a constant, since it may hold an access below the test of its index. One of Any
      // is there only to hold its users in place.
      if (!std::isinf(node.min()) || node.mask() == TypeMask::Any) return {};
      return keep_if(is_known(value, node.mask()), node, "known-type");
    case Op::CheckValue: return keep_if(unrefined(value) == unrefined(node.right()), node, "same-node");
    case Op::CheckFunction: return keep_if(known_function(value) == node.function_id(), node, "known-function");
    case Op::CheckKind: {
      const std::vector<ShapeId> shapes = stated_shapes(value);
      const auto is_of_kind = [&](ShapeId shape) { return edit.facts[shape].kind == node.cell_kind(); };
      return keep_if(!shapes.empty() && std::ranges::all_of(shapes, is_of_kind), node, "known-kind");
    }
    case Op::CheckShape: return keep_if(has_stable_shape_in(edit, node) == true, node, "stable-constant");
    case Op::RefineBounds:
    case Op::CheckBounds: {
      const auto index = as_int32(value);
      const bool is_within =
          index && node.right().is(Op::Int32Constant) && *index >= 0 && index < as_int32(node.right());
      return keep_if(is_within, node, "constant-operands");
    }
    case Op::HasShape:
      if (rejects_input(node)) return {edit.boolean(false), "known-type"};
      if (const auto known = has_stable_shape_in(edit, node)) return {edit.boolean(*known), "stable-constant"};
      return {};
    // Only memory holds the hole: a value forwarded from a store is none, whatever its bits.
    case Op::Float64IsHole: return {value.is(Op::LoadElement) ? Node() : edit.boolean(false), "stored-value"};
    case Op::IsType: return fold_type_test(edit, value, node.mask());
    case Op::SameWord: return fold_same_word(edit, value, node.right());
    case Op::StrictEqual: return fold_strict_equal(edit, value, node.right());
    case Op::StringEqual: return compare_code_units(edit, Op::Int32Equal, value, node.right());
    case Op::StringCompare: return compare_code_units(edit, Op::Int32Sub, value, node.right());
    case Op::TypeOf: return fold_typeof(edit, value);
    case Op::JSConvertReceiver:
      if (is_known(value, TypeMask::Nullish))
        return fold_known_value(edit, edit.facts.root("global_object"), "no-receiver");
      return keep_if(is_known(value, TypeMask::Object), node, "known-type");
    case Op::LoadImmutable: return fold_immutable_load(edit, node);
    case Op::LoadField:
      return node.field().is_write_once && node.field().space != Field::Space::Property
                 ? fold_immutable_load(edit, node)
                 : Folded();
    case Op::Capacity:
    case Op::StringLength:
      if (const auto constant = as_constant(value))
        return {edit.int32(static_cast<int32_t>(edit.facts[*constant].length)), "constant-length"};
      return {value.is(Op::Allocate) ? edit.int32(static_cast<int32_t>(value.value_count())) : Node(),
              "length-of-new-cell"};
    default: return {};
  }
}

bool cannot_pass(Node node) {
  if (node.info().exits != Exits::Eager || node.value_count() == 0) return false;
  if (rejects_input(node)) return true;
  const Node left = node.value(), right = node.value(node.value_count() - 1);
  switch (node.op()) {
    case Op::CheckTrue: return as_bool(left) == false;
    case Op::CheckValue:
      return !overlaps(equal_by_content(known_type(left)), known_type(right)) ||
             (as_constant(left) && as_constant(right) && as_constant(left) != as_constant(right));
    case Op::CheckBounds:
      return as_int32(left).value_or(0) < 0 || as_int32(left).value_or(0) >= as_number(right).value_or(HUGE_VAL);
    case Op::CheckShape: {
      // Were the constant to leave its stable shape, the exit after the check would still be right.
      const ShapeId shape = as_constant(left) ? node.facts()[*as_constant(left)].shape : ShapeId::None;
      return shape != ShapeId::None && node.facts()[shape].stability != AssumptionId::None &&
             std::ranges::count(node.shapes(), shape) == 0;
    }
    default: return false;
  }
}

}  // namespace seafan
