// Folding of number ops where it takes more than a pattern. The rest is in ir/rules/int32.rules and float64.rules.
#include <cmath>

#include "ir/arithmetic.h"
#include "ir/fold_rules.h"
#include "ir/values.h"
#include "support/numbers.h"

namespace seafan {
namespace {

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
  switch (number.op()) {
    case Op::Float64Add: return wrapping(Op::Int32Add);
    case Op::Float64Sub: return wrapping(Op::Int32Sub);
    case Op::Float64Mul: return wrapping(Op::Int32Mul);
    default: return {};
  }
}

}  // namespace

Folded fold_constants(Editor& edit, Node node) {
  double operands[2] = {};
  if (node.value_count() > 2) return {};
  for (size_t i = 0; i < node.value_count(); ++i) {
    const Node operand = origin_of(node.value(i));
    if (!operand.is(Op::Int32Constant) && !operand.is(Op::Float64Constant)) return {};
    operands[i] = *as_number(operand);
  }
  const auto result = evaluate_arithmetic(node.op(), node.parameter<int64_t>(), operands[0], operands[1]);
  if (!result) return {};
  if (node.rep() == Rep::Float64) return {edit.float64(*result), "constant-operands"};
  return {node.rep() == Rep::Bool ? edit.boolean(*result != 0) : edit.int32(static_cast<int32_t>(*result)),
          "constant-operands"};
}

Folded fold_exact_integers(Editor& edit, Node node) {
  switch (node.op()) {
    case Op::TruncateToInt32: return fold_truncation(edit, node.value());
    case Op::Float64Floor:
    case Op::Float64Ceil:
    case Op::Float64Trunc:
    case Op::Float64Round: return {std::isfinite(integer_bound(node.value())) ? node.value() : Node(), "round-integer"};
    default: return {};
  }
}

}  // namespace seafan
