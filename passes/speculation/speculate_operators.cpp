// Turns generic operators and conversions into checks and int32, float64 or string ops, as their feedback suggests.
//
//   %sum = JSAdd<Smi> %a, %b     =>    %i = CheckSmi %a
//                                      %j = CheckSmi %b
//                                      %sum = BoxInt32(CheckedInt32Add %i, %j)
//
// Sound whatever the hints say: they only choose the checks, and an operand that passes one has no valueOf to run.
// It boxes every result; folding then cancels each box against the next operator's check.
#include <algorithm>

#include "ir/op_groups.h"
#include "passes/pipeline.h"
#include "passes/speculation/speculation.h"
#include "passes/speculation/truncation.h"

namespace seafan {
namespace {

using namespace operand_hint;

constexpr uint8_t kNumberHints = kSmi | kSmiOverflow | kDouble;

// The feedback, widened by what has failed here: an exit does not always resume at the operator that guessed.
uint8_t widened_hints(Node node) {
  using enum DeoptReason;
  const Failures failed = node.failures();
  uint8_t hints = node.hints();
  if (failed.has(Overflow) || failed.has(MinusZero) || failed.has(LostPrecision)) hints |= kSmiOverflow;
  if (failed.has(NotASmi) || failed.has(LostPrecision)) hints |= hints & kSmi ? kDouble : 0;
  if (failed.has(NotAString)) hints |= kUninternedString;
  return hints;
}

// Whether a bitwise operator takes the result, perhaps after a little more arithmetic.
bool is_truncated(Node node, int depth = 0) {
  constexpr int kMaxDepth = 3;
  if (ops::kBitwiseOperators.has(node.op())) return true;
  return depth < kMaxDepth && std::ranges::any_of(
                                  node.uses(),
                                  [&](const Use& use) {
                                    const bool is_operator = ops::kBinaryOperators.has(use.user.op());
                                    return use.kind == EdgeKind::Value && is_operator &&
                                           is_truncated(use.user, depth + 1);
                                  });
}

class NumberSpeculation {
 public:
  NumberSpeculation(Splice& build, Truncation& truncation, Node node, uint8_t hints)
      : build_(build), edit_(build.edit), truncation_(truncation), node_(node), hints_(hints) {}

  // Of any representation.
  Node result() {
    switch (node_.op()) {
      case Op::JSAdd:
      case Op::JSInc: return arithmetic(Op::CheckedInt32Add, Op::Float64Add);
      case Op::JSSub:
      case Op::JSDec: return arithmetic(Op::CheckedInt32Sub, Op::Float64Sub);
      case Op::JSMul: return arithmetic(Op::CheckedInt32Mul, Op::Float64Mul);
      case Op::JSDiv: return arithmetic(Op::CheckedInt32Div, Op::Float64Div);
      case Op::JSMod: return arithmetic(Op::CheckedInt32Mod, Op::Float64Mod);
      case Op::JSExp: return build_.add(Op::Float64Pow, {float64(0), float64(1)});
      case Op::JSNegate:
        if (hints_ == kSmi) return build_.add(Op::CheckedInt32Mul, {int32(0), edit_.int32(-1)}, {1});
        return build_.add(Op::Float64Negate, {float64(0)});
      case Op::JSBitwiseOr: return bitwise(Op::Int32Or);
      case Op::JSBitwiseXor: return bitwise(Op::Int32Xor);
      case Op::JSBitwiseAnd: return bitwise(Op::Int32And);
      case Op::JSShiftLeft: return bitwise(Op::Int32ShiftLeft);
      case Op::JSShiftRight: return bitwise(Op::Int32ShiftRight);
      case Op::JSShiftRightLogical: {
        // As a double even where it has always fitted: a user that needs an int32 checks, and a bitwise one need not.
        const Node bits = bitwise(Op::Int32ShiftRightLogical);
        return build_.add(Op::Uint32ToFloat64, {bits});
      }
      case Op::JSBitwiseNot: return build_.add(Op::Int32Xor, {truncated(0), edit_.int32(-1)});
      case Op::JSEqual:
      case Op::JSEqualStrict: return compare(Op::Int32Equal, Op::Float64Equal, false);
      case Op::JSLessThan: return compare(Op::Int32LessThan, Op::Float64LessThan, false);
      case Op::JSGreaterThan: return compare(Op::Int32LessThan, Op::Float64LessThan, true);
      case Op::JSLessThanOrEqual: return compare(Op::Int32LessThanOrEqual, Op::Float64LessThanOrEqual, false);
      case Op::JSGreaterThanOrEqual: return compare(Op::Int32LessThanOrEqual, Op::Float64LessThanOrEqual, true);
      default: return has_smi_operands() ? int32(0) : float64(0);
    }
  }

 private:
  bool has_smi_operands() const { return (hints_ & ~kSmiOverflow) == kSmi; }
  Node operand(size_t index) { return index < node_.value_count() ? node_.value(index) : edit_.number(1); }
  Node int32(size_t index) { return checked_int32(build_, operand(index)); }

  // A result that has outgrown a Smi tends to come back as an operand, unless it is cut down first.
  bool is_guessed_smi(Node value) const {
    return has_smi_operands() && (hints_ == kSmi || value.is(Op::Phi) || is_truncated(node_)) &&
           !is_known(value, TypeMask::Number);
  }

  Node float64(size_t index) {
    const Node value = operand(index);
    if (is_guessed_smi(value)) return build_.add(Op::Int32ToFloat64, {int32(index)});
    return build_.add(hints_ & kOddball ? Op::CheckNumberOrOddball : Op::CheckNumber, {value});
  }

  Node truncated(size_t index) {
    const Node value = operand(index);
    const bool is_integer = is_known(value, TypeMask::Smi) || is_guessed_smi(value);
    return truncation_.wrapped(is_integer ? int32(index) : build_.add(Op::TruncateToInt32, {float64(index)}));
  }
  Node bitwise(Op op) { return build_.add(op, {truncated(0), truncated(1)}); }

  Node arithmetic(Op int32_op, Op float64_op) {
    if (hints_ != kSmi) return build_.add(float64_op, {float64(0), float64(1)});
    const Node left = int32(0), right = int32(1);
    const bool may_be_minus_zero = as_int32(left).value_or(0) <= 0 && as_int32(right).value_or(0) <= 0;
    return build_.add(int32_op, {left, right}, {int32_op == Op::CheckedInt32Mul && may_be_minus_zero});
  }

  Node compare(Op int32_op, Op float64_op, bool is_swapped) {
    const Node left = hints_ == kSmi ? int32(0) : float64(0), right = hints_ == kSmi ? int32(1) : float64(1);
    return build_.add(hints_ == kSmi ? int32_op : float64_op, {is_swapped ? right : left, is_swapped ? left : right});
  }

  Splice& build_;
  Editor& edit_;
  Truncation& truncation_;
  Node node_;
  uint8_t hints_;
};

bool is_equality(Node node) { return node.is(Op::JSEqual) || node.is(Op::JSEqualStrict); }
bool is_comparison(Node node) { return ops::kComparisons.has(node.op()); }

Node checked_as(Builder& build, Node value, TypeMask mask) {
  const DeoptReason reason = is_within(mask, TypeMask::String) ? DeoptReason::NotAString : DeoptReason::WrongType;
  return build.add(Op::CheckType, {value}, {mask, reason});
}

Node compare_strings(Builder& build, Node node, uint8_t hints) {
  const TypeMask mask = is_equality(node) && hints == kString ? TypeMask::InternedString : TypeMask::String;
  const auto operand = [&](size_t index) {
    return is_known(node.value(index), TypeMask::String) ? node.value(index)
                                                         : checked_as(build, node.value(index), mask);
  };
  const Node left = operand(0), right = operand(1), zero = build.edit.int32(0);
  if (is_equality(node)) return build.add(Op::StringEqual, {left, right});
  const Node order = build.add(Op::StringCompare, {left, right});
  const bool is_strict = node.is(Op::JSLessThan) || node.is(Op::JSGreaterThan);
  const bool is_swapped = node.is(Op::JSGreaterThan) || node.is(Op::JSGreaterThanOrEqual);
  return build.add(is_strict ? Op::Int32LessThan : Op::Int32LessThanOrEqual,
                   {is_swapped ? zero : order, is_swapped ? order : zero});
}

// Objects equal only themselves, and null and undefined each other.
Node compare_objects_loosely(Builder& build, Node node, uint8_t hints) {
  const TypeMask mask = hints & kOddball ? TypeMask::Object | TypeMask::Nullish : TypeMask::Object;
  const Node left = checked_as(build, node.left(), mask), right = checked_as(build, node.right(), mask);
  const Node are_nullish = build.add(Op::And, {build.add(Op::IsType, {left}, {TypeMask::Nullish}),
                                               build.add(Op::IsType, {right}, {TypeMask::Nullish})});
  return build.add(Op::Or, {build.add(Op::SameWord, {left, right}), are_nullish});
}

// Null unless the value's type alone says how to make a string of it.
Node as_string(Editor& edit, Node value) {
  if (is_known(value, TypeMask::String)) return value;
  return is_known(value, TypeMask::Number) ? edit.make(Op::NumberToString, {edit.make(Op::UnboxFloat64, {value})})
                                           : Node();
}

bool lower(Editor& edit, Node node, std::string_view rule, FunctionRef<Node(Splice&)> build_result) {
  if (!edit.rewrite(node, rule)) return false;
  Splice build(edit, node);
  build.finish(edit.box(build_result(build)));
  return true;
}

bool speculate_concatenation(Editor& edit, Node add, uint8_t hints) {
  if (add.failures().has(DeoptReason::Overflow)) return edit.missed(add, "the string has been too long");
  if (hints == kString || hints == (kString | kUninternedString)) {
    return lower(edit, add, "concatenate-strings", [&](Splice& build) {
      return build.add(Op::StringConcat, {checked_as(build, add.left(), TypeMask::String),
                                          checked_as(build, add.right(), TypeMask::String)});
    });
  }
  edit.focus(add);
  // Where one side is certainly a string, the other is guessed to be what else the site has seen.
  const bool saw_numbers_too = (hints & kString) && !(hints & ~(kString | kNumberHints)) && add.failures().count == 0;
  const size_t unknown = is_known(add.left(), TypeMask::String);
  if (saw_numbers_too && is_known(add.value(1 - unknown), TypeMask::String) && !as_string(edit, add.value(unknown))) {
    return lower(edit, add, "concatenate-number", [&](Splice& build) {
      std::vector<Node> parts = add.values();
      parts[unknown] = build.add(Op::NumberToString, {checked_float64(build, parts[unknown])});
      return build.add(Op::StringConcat, parts);
    });
  }
  const Node left = as_string(edit, add.left()), right = as_string(edit, add.right());
  if (!left || !right || (left != add.left() && right != add.right()))
    return edit.missed(add, "its operands have varied");
  return lower(edit, add, "concatenate-known",
               [&](Splice& build) { return build.add(Op::StringConcat, {left, right}); });
}

bool speculate_operator(Editor& edit, Truncation& truncation, Node node) {
  uint8_t hints = may_guess(edit, node) ? widened_hints(node) : 0;
  const auto is_number = [](Node value) { return is_known(value, TypeMask::Number); };
  if (std::ranges::all_of(node.values(), is_number))
    hints = hints & kNumberHints & ~kSmiOverflow ? hints & kNumberHints : kDouble;
  const auto has_seen_only = [&](uint8_t allowed) { return hints != 0 && (hints & ~allowed) == 0; };

  const bool takes_oddballs = !is_equality(node);
  if (has_seen_only(kNumberHints | (takes_oddballs ? kOddball : 0))) {
    const std::vector<Node> operands = node.values();
    const bool is_lowered =
        lower(edit, node, hints == kSmi ? "speculate-int32" : "speculate-number",
              [&](Splice& build) { return NumberSpeculation(build, truncation, node, hints).result(); });
    if (is_lowered && edit.graph.rewrites.back().is_at_construction) truncation.keep_checks_behind(operands);
    return is_lowered;
  }
  if (node.is(Op::JSAdd)) return speculate_concatenation(edit, node, hints);
  if (is_comparison(node) && has_seen_only(kString | kUninternedString)) {
    return lower(edit, node, "compare-strings", [&](Splice& build) { return compare_strings(build, node, hints); });
  }
  const bool saw_identities = has_seen_only(kObject | kOddball) && !node.failures().has(DeoptReason::WrongType);
  if (node.is(Op::JSEqual) && saw_identities && (hints & kObject)) {
    return lower(edit, node, "compare-objects",
                 [&](Splice& build) { return compare_objects_loosely(build, node, hints); });
  }
  if (!node.is(Op::JSEqualStrict)) return edit.missed(node, "its operands have varied");
  return lower(edit, node, "compare-strictly", [&](Splice& build) {
    const bool needs_check = saw_identities && !is_known(node.right(), TypeMask::Identity);
    const TypeMask mask = hints == kObject ? TypeMask::Object | TypeMask::Symbol : TypeMask::Identity;
    return build.add(Op::StrictEqual, {needs_check ? checked_as(build, node.left(), mask) : node.left(), node.right()});
  });
}

void simplify_conversion(Editor& edit, Node node) {
  edit.focus(node);
  if (node.is(Op::JSToString)) {
    if (const Node string = as_string(edit, node.value())) edit.replace(node, string, "known-string");
  } else if (is_known(node.value(), TypeMask::String | TypeMask::Symbol | TypeMask::Number)) {
    edit.replace(node, node.value(), "known-name");
  }
}

}  // namespace

void speculate_operators(Editor& edit) {
  Truncation truncation(edit);
  static constexpr OpSet kSubjects = ops::kWithOperandHints | OpSet{Op::JSToString, Op::JSToName};
  for_each_fixed_node(edit.graph, kSubjects, [&](Node node) {
    if (ops::kWithOperandHints.has(node.op())) speculate_operator(edit, truncation, node);
    if (!node.is_removed() && (node.is(Op::JSToString) || node.is(Op::JSToName))) simplify_conversion(edit, node);
  });
  truncation.drop_unneeded_checks();
}

}  // namespace seafan
