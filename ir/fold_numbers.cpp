// Folding of int32 and float64 ops. Every rule makes the graph smaller or its ops cheaper.
#include <bit>
#include <cmath>

#include "ir/arithmetic.h"
#include "ir/fold_rules.h"
#include "ir/values.h"
#include "support/numbers.h"

namespace seafan {
namespace {

Folded fold_constants(Editor& edit, Node node) {
  double operands[2] = {};
  if (node.value_count() == 0 || node.value_count() > 2) return {};
  for (size_t i = 0; i < node.value_count(); ++i) {
    const auto number = as_number(node.value(i));
    if (!number || node.value(i).rep() == Rep::Tagged) return {};
    operands[i] = *number;
  }
  const auto result = evaluate_arithmetic(node.op(), node.parameter<int64_t>(), operands[0], operands[1]);
  if (!result) return {};
  if (node.rep() == Rep::Float64) return {edit.float64(*result), "constant-operands"};
  return {node.rep() == Rep::Bool ? edit.boolean(*result != 0) : edit.int32(static_cast<int32_t>(*result)),
          "constant-operands"};
}

// The int32 that a Float64 is known to equal, or null.
Node int32_behind(Editor& edit, Node number) {
  if (number.is(Op::Int32ToFloat64)) return number.value();
  const auto constant = as_number(number);
  return constant && is_int32(*constant) ? edit.int32(static_cast<int32_t>(*constant)) : Node();
}

Node uint32_behind(Editor& edit, Node number) {
  if (number.is(Op::Uint32ToFloat64)) return number.value();
  const auto constant = as_number(number);
  if (!constant || is_minus_zero(*constant) || *constant != static_cast<uint32_t>(wrap_to_int32(*constant))) return {};
  return edit.int32(wrap_to_int32(*constant));
}

// A bound on the magnitude of a Float64 that is certainly an integer; else infinity.
double integer_bound(Node number, int depth = 0) {
  constexpr int kMaxDepth = 8;
  if (const auto constant = as_number(number))
    return *constant == std::trunc(*constant) ? std::fabs(*constant) : HUGE_VAL;
  if (depth > kMaxDepth) return HUGE_VAL;
  const auto of = [&](size_t index) { return integer_bound(number.value(index), depth + 1); };
  switch (number.op()) {
    case Op::Int32ToFloat64: return 0x1p31;
    case Op::Uint32ToFloat64: return 0x1p32;
    case Op::Float64Negate: return of(0);
    case Op::Float64Add:
    case Op::Float64Sub: return of(0) + of(1);
    case Op::Float64Mul: return std::max(1.0, of(0)) * std::max(1.0, of(1));
    default: return HUGE_VAL;
  }
}

// ToInt32 commutes with +, - and * as long as the doubles are exact integers.
Folded fold_truncation(Editor& edit, Node number) {
  const auto truncated = [&](size_t index) { return edit.make(Op::TruncateToInt32, {number.value(index)}); };
  const auto wrapping = [&](Op op) -> Folded {
    if (!(integer_bound(number) <= kMaxSafeInteger)) return {};
    return {edit.make(op, {truncated(0), truncated(1)}), "truncate-exact-arithmetic"};
  };
  const auto dividing = [&](Op signed_op, Op unsigned_op) -> Folded {
    if (Node a = int32_behind(edit, number.left()), b = int32_behind(edit, number.right()); a && b) {
      return {edit.make(signed_op, {a, b}), "truncate-division"};
    }
    if (Node a = uint32_behind(edit, number.left()), b = uint32_behind(edit, number.right()); a && b) {
      return {edit.make(unsigned_op, {a, b}), "truncate-division"};
    }
    return {};
  };
  switch (number.op()) {
    case Op::Int32ToFloat64:
    case Op::Uint32ToFloat64: return {number.value(), "truncate-integer"};
    case Op::Float64Trunc: return {truncated(0), "truncate-twice"};
    case Op::Float64Add: return wrapping(Op::Int32Add);
    case Op::Float64Sub: return wrapping(Op::Int32Sub);
    case Op::Float64Mul: return wrapping(Op::Int32Mul);
    case Op::Float64Div: return dividing(Op::Int32Div, Op::Uint32Div);
    case Op::Float64Mod: return dividing(Op::Int32Mod, Op::Uint32Mod);
    default: return {};
  }
}

Folded fold_comparison(Editor& edit, Node node, Op int32_op) {
  if (Node a = int32_behind(edit, node.left()), b = int32_behind(edit, node.right()); a && b) {
    return {edit.make(int32_op, {a, b}), "compare-as-int32"};
  }
  const Node a = uint32_behind(edit, node.left()), b = uint32_behind(edit, node.right());
  if (!a || !b) return {};
  if (int32_op == Op::Int32LessThanOrEqual) {
    return {edit.make(Op::Not, {edit.make(Op::Uint32LessThan, {b, a})}), "compare-as-uint32"};
  }
  return {edit.make(int32_op == Op::Int32Equal ? int32_op : Op::Uint32LessThan, {a, b}), "compare-as-uint32"};
}

Folded fold_extremum(Editor& edit, Node node) {
  const Node a = int32_behind(edit, node.left()), b = int32_behind(edit, node.right());
  if (!a || !b) return {};
  const Node takes_a =
      node.is(Op::Float64Min) ? edit.make(Op::Int32LessThan, {a, b}) : edit.make(Op::Int32LessThan, {b, a});
  return {edit.make(Op::Int32ToFloat64, {edit.make(Op::Select, {takes_a, a, b}, {Rep::Int32})}), "extremum-of-int32"};
}

// uint32 % k is never NaN or -0 for k > 0, and lies below k.
Folded fold_modulo(Editor& edit, Node node) {
  const auto divisor = as_number(node.right());
  if (!node.left().is(Op::Uint32ToFloat64) || !divisor || !is_int32(*divisor) || *divisor <= 0) return {};
  const Node remainder = edit.make(Op::Uint32Mod, {node.left().value(), edit.int32(static_cast<int32_t>(*divisor))});
  return {edit.make(Op::Int32ToFloat64, {remainder}), "uint32-modulo"};
}

// x op identity = x, and identity op x = x where op commutes.
Folded fold_identity(Node node, int32_t identity, bool commutes) {
  if (as_int32(node.right()) == identity) return {node.left(), "identity-operand"};
  if (commutes && as_int32(node.left()) == identity) return {node.right(), "identity-operand"};
  return {};
}

bool has_clear_sign(Node bits) {
  if (bits.is(Op::Int32ShiftRightLogical)) return (as_int32(bits.right()).value_or(0) & 31) != 0;
  return bits.is(Op::Int32And) && as_int32(bits.right()).value_or(-1) >= 0;
}

}  // namespace

Folded fold_numbers(Editor& edit, Node node) {
  if (const Folded constant = fold_constants(edit, node); constant.replacement) return constant;
  switch (node.op()) {
    case Op::TruncateToInt32: return fold_truncation(edit, node.value());
    case Op::CheckFloat64IsInt32: return {int32_behind(edit, node.value()), "already-int32"};
    case Op::Float64Min:
    case Op::Float64Max: return fold_extremum(edit, node);
    case Op::CheckUint32IsInt32: return {has_clear_sign(node.value()) ? node.value() : Node(), "sign-is-clear"};
    case Op::Uint32ToFloat64:
      return {has_clear_sign(node.value()) ? edit.make(Op::Int32ToFloat64, {node.value()}) : Node(), "sign-is-clear"};
    case Op::Float64Floor:
    case Op::Float64Ceil:
    case Op::Float64Trunc:
    case Op::Float64Round: return {std::isfinite(integer_bound(node.value())) ? node.value() : Node(), "round-integer"};
    case Op::Float64Equal: return fold_comparison(edit, node, Op::Int32Equal);
    case Op::Float64LessThan: return fold_comparison(edit, node, Op::Int32LessThan);
    case Op::Float64LessThanOrEqual: return fold_comparison(edit, node, Op::Int32LessThanOrEqual);
    case Op::Float64Mod: return fold_modulo(edit, node);
    case Op::Float64Pow:
      return {as_number(node.right()) == 2.0 ? edit.make(Op::Float64Mul, {node.left(), node.left()}) : Node(),
              "square"};
    case Op::Float64Mul:
    case Op::Float64Div: return {as_number(node.right()) == 1.0 ? node.left() : Node(), "identity-operand"};
    case Op::Int32Equal:
    case Op::Int32LessThanOrEqual:
    case Op::Int32LessThan:
      return {node.left() == node.right() ? edit.boolean(!node.is(Op::Int32LessThan)) : Node(), "compare-with-itself"};
    case Op::Int32Add:
    case Op::CheckedInt32Add:
    case Op::Int32Or:
    case Op::Int32Xor: return fold_identity(node, 0, true);
    case Op::Int32Sub:
    case Op::CheckedInt32Sub:
    case Op::Int32ShiftLeft:
    case Op::Int32ShiftRight:
    case Op::Int32ShiftRightLogical: return fold_identity(node, 0, false);
    case Op::Int32Mul:
    case Op::CheckedInt32Mul: return fold_identity(node, 1, true);
    case Op::Int32And: return fold_identity(node, -1, true);
    default: return {};
  }
}

}  // namespace seafan
