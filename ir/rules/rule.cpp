#include "ir/rules/rule.h"

#include <algorithm>
#include <bit>

namespace seafan::rules {

bool is_same(const Term& a, const Term& b, bool is_swapped) {
  if (a.kind != b.kind || a.rep != b.rep || a.op != b.op || a.kind == Term::Kind::Computed) return false;
  if (a.variable != b.variable || std::bit_cast<int64_t>(a.number) != std::bit_cast<int64_t>(b.number)) return false;
  if (is_swapped) return is_same(a.inputs[0], b.inputs[1]) && is_same(a.inputs[1], b.inputs[0]);
  return a.parameter == b.parameter &&
         std::ranges::equal(a.inputs, b.inputs, [](const Term& x, const Term& y) { return is_same(x, y); });
}

bool reads_ranges(const Expression& expression, const Rule& rule) {
  if (expression.kind == Expression::Kind::Variable) return !rule.variables[expression.variable].is_constant;
  return std::ranges::any_of(expression.operands, [&](const Expression& part) { return reads_ranges(part, rule); });
}

bool makes_check(const Term& replacement) {
  if (replacement.kind != Term::Kind::Op || replacement.matched_op) return false;
  return info(replacement.op).exits == Exits::Eager || std::ranges::any_of(replacement.inputs, makes_check);
}

}  // namespace seafan::rules
