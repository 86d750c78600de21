// Folding of boxes, checks, tests and loads whose outcome their inputs' nodes already tell.
#include <algorithm>
#include <cmath>
#include <string>

#include "ir/fold_rules.h"
#include "ir/values.h"
#include "support/numbers.h"

namespace seafan {
namespace {

// The int32 in a tagged value that is certainly a Smi; else null.
Node smi_behind(Editor& edit, Node tagged) {
  const Node origin = unrefined(tagged);
  if (origin.is(Op::BoxInt32)) return origin.value();
  if (!origin.is(Op::Constant) || !is_known(origin, TypeMask::Smi)) return {};
  return edit.int32(static_cast<int32_t>(*as_number(origin)));
}

Node number_behind(Editor& edit, Node tagged) {
  if (const auto constant = as_number(tagged)) return edit.float64(*constant);
  if (is_known(tagged, TypeMask::Smi)) return edit.make(Op::Int32ToFloat64, {edit.make(Op::UnboxInt32, {tagged})});
  const Node origin = unrefined(tagged);
  if (origin.is(Op::BoxInt32)) return edit.make(Op::Int32ToFloat64, {origin.value()});
  return origin.is(Op::BoxFloat64) ? origin.value() : Node();
}

Folded fold_number_check(Editor& edit, Node check) {
  const Node tagged = check.value();
  if (tagged.is(Op::BoxBool) && check.is(Op::CheckNumberOrOddball)) {
    const Node bit = edit.make(Op::Select, {tagged.value(), edit.int32(1), edit.int32(0)}, {Rep::Int32});
    return {edit.make(Op::Int32ToFloat64, {bit}), "boolean-to-number"};
  }
  if (is_known(tagged, TypeMask::Number)) return {edit.make(Op::UnboxFloat64, {tagged}), "known-number"};
  return {};
}

Folded fold_box_float64(Editor& edit, Node number) {
  if (const auto constant = as_number(number)) return {edit.number(*constant), "box-constant"};
  if (number.is(Op::Int32ToFloat64)) return {edit.make(Op::BoxInt32, {number.value()}), "box-as-smi"};
  return {};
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
  if (Node i = smi_behind(edit, a), j = smi_behind(edit, b); i && j)
    return {edit.make(Op::Int32Equal, {i, j}), "compare-smis"};
  if (a.is(Op::BoxBool) && b.is(Op::Constant)) {
    return {as_constant(b) == ConstantId::True ? a.value() : edit.make(Op::Not, {a.value()}), "compare-boolean"};
  }
  // typeof x === "..." once the two have met, after inlining
  for (size_t i = 0; a.is(Op::TypeOf) && b.is(Op::Constant) && i < std::size(kTypeofNames); ++i) {
    if (edit.facts[*as_constant(b)].text != kTypeofNames[i]) continue;
    return {edit.make(Op::IsType, {a.value()}, {type_with_typeof(static_cast<TypeofResult>(i))}), "compare-typeof"};
  }
  return {};
}

Folded fold_strict_equal(Editor& edit, Node left, Node right) {
  const auto both = [&](TypeMask mask) { return is_known(left, mask) && is_known(right, mask); };
  if (!overlaps(equal_by_content(known_type(left)), known_type(right))) return {edit.boolean(false), "disjoint-types"};
  if (is_known(left, TypeMask::Identity) || is_known(right, TypeMask::Identity) || both(TypeMask::InternedString)) {
    return {edit.make(Op::SameWord, {left, right}), "equal-by-identity"};
  }
  if (both(TypeMask::Number)) {
    const Node equal =
        edit.make(Op::Float64Equal, {edit.make(Op::UnboxFloat64, {left}), edit.make(Op::UnboxFloat64, {right})});
    return {equal, "equal-numbers"};
  }
  return {both(TypeMask::String) ? edit.make(Op::StringEqual, {left, right}) : Node(), "equal-strings"};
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

Folded fold_string_equal(Editor& edit, Node left, Node right) {
  if (is_known(left, TypeMask::InternedString) && is_known(right, TypeMask::InternedString)) {
    return {edit.make(Op::SameWord, {left, right}), "equal-by-identity"};
  }
  return compare_code_units(edit, Op::Int32Equal, left, right);
}

Folded fold_truthy(Editor& edit, Node value) {
  using enum TypeMask;
  const auto differs_from_zero = [&](Node integer) {
    return edit.make(Op::Not, {edit.make(Op::Int32Equal, {integer, edit.int32(0)})});
  };
  if (is_known(value, Object | Symbol)) return {edit.boolean(true), "truthy-by-type"};
  if (is_known(value, Nullish)) return {edit.boolean(false), "truthy-by-type"};
  if (is_known(value, Boolean))
    return {edit.make(Op::SameWord, {value, edit.constant(ConstantId::True)}), "truthy-boolean"};
  if (is_known(value, Smi)) return {differs_from_zero(edit.make(Op::UnboxInt32, {value})), "truthy-smi"};
  if (is_known(value, String)) return {differs_from_zero(edit.make(Op::StringLength, {value})), "truthy-string"};
  if (!is_known(value, Number)) return {};
  const Node magnitude = edit.make(Op::Float64Abs, {edit.make(Op::UnboxFloat64, {value})});
  return {edit.make(Op::Float64LessThan, {edit.float64(0), magnitude}), "truthy-number"};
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

Folded fold_select(Node select) {
  if (const auto known = as_bool(select.value(0))) return {select.value(*known ? 1 : 2), "known-condition"};
  return {select.value(1) == select.value(2) ? select.value(1) : Node(), "same-either-way"};
}

Folded fold_logic(Node node, bool identity) {
  for (size_t side = 0; side < 2; ++side) {
    if (const auto known = as_bool(node.value(side))) {
      return {node.value(*known == identity ? 1 - side : side), "known-condition"};
    }
  }
  return {};
}

Folded keep_if(bool is_redundant, Node check, std::string_view rule) {
  return {is_redundant ? check.value() : Node(), rule};
}

}  // namespace

Folded fold_values(Editor& edit, Node node) {
  const Node value = node.value_count() ? node.value() : Node();
  switch (node.op()) {
    case Op::Phi: return fold_phi(node);
    case Op::Select: return fold_select(node);
    case Op::Not:
      if (const auto known = as_bool(value)) return {edit.boolean(!*known), "constant-operands"};
      return {value.is(Op::Not) ? value.value() : Node(), "double-negation"};
    case Op::And:
    case Op::Or: return fold_logic(node, node.is(Op::And));
    case Op::BoxInt32:
      if (const auto constant = as_int32(value)) return {edit.number(*constant), "box-constant"};
      return {value.is(Op::UnboxInt32) ? value.value() : Node(), "box-unboxed"};
    case Op::BoxFloat64: return fold_box_float64(edit, value);
    case Op::BoxBool:
      if (const auto known = as_bool(value))
        return {edit.constant(*known ? ConstantId::True : ConstantId::False), "box-constant"};
      return {};
    case Op::UnboxInt32: return {smi_behind(edit, value), "unbox-boxed"};
    case Op::UnboxFloat64: return {number_behind(edit, value), "unbox-boxed"};
    case Op::CheckSmi:
      return {is_known(value, TypeMask::Smi) ? edit.make(Op::UnboxInt32, {value}) : Node(), "known-smi"};
    case Op::CheckNumber:
    case Op::CheckNumberOrOddball: return fold_number_check(edit, node);
    case Op::CheckTrue: return keep_if(as_bool(value) == true, node, "known-condition");
    case Op::CheckType: return keep_if(is_known(value, node.parameter<TypeMask>()), node, "known-type");
    case Op::Refine:
      // One with a range stays even on a constant, since it may hold an access below the test of its index. One of Any
      // is there only to hold its users in place.
      if (!std::isinf(node.parameter<double>(1)) || node.parameter<TypeMask>() == TypeMask::Any) return {};
      return keep_if(is_known(value, node.parameter<TypeMask>()), node, "known-type");
    case Op::CheckValue: return keep_if(unrefined(value) == unrefined(node.right()), node, "same-node");
    case Op::CheckFunction:
      return keep_if(known_function(value) == node.parameter<FunctionId>(), node, "known-function");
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
    case Op::IsType: return fold_type_test(edit, value, node.parameter<TypeMask>());
    case Op::SameWord: return fold_same_word(edit, value, node.right());
    case Op::StrictEqual: return fold_strict_equal(edit, value, node.right());
    case Op::StringEqual: return fold_string_equal(edit, value, node.right());
    case Op::StringCompare: return compare_code_units(edit, Op::Int32Sub, value, node.right());
    case Op::IsTruthy: return fold_truthy(edit, value);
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

Folded fold(Editor& edit, Node node) {
  const Folded folded = fold_values(edit, node);
  return folded.replacement ? folded : fold_numbers(edit, node);
}

}  // namespace seafan
