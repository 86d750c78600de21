#include "driver/prover/rule_model.h"

#include "support/check.h"

namespace seafan::prover {
namespace {

using Kind = rules::Expression::Kind;

void collect_ops(const rules::Term& term, std::vector<Op>& ops) {
  if (term.kind == rules::Term::Kind::Op) ops.push_back(term.op);
  for (const rules::Term& input : term.inputs) collect_ops(input, ops);
}

Truth fits_uint32(const Float& x) { return Interval<Float>::uint32().contains(x) && trunc(x) == x && !has_sign(x); }

// In an expression, a Datum's Int32 holds any integer.
Datum apply(Kind kind, const Datum& a, const Datum& b) {
  const Integer &i = a.integer, &j = b.integer;
  const Float &x = a.number, &y = b.number;
  const bool is_float = a.rep == Rep::Float64;
  const auto either = [&](const Datum& of_integers, const Datum& of_floats) {
    return is_float ? of_floats : of_integers;
  };
  switch (kind) {
    case Kind::Literal:
    case Kind::Variable:
    case Kind::Is: break;
    case Kind::ToFloat: return to_float(i);
    case Kind::ToInt32: return either(wrap(i), wrap(x));
    case Kind::Negate: return either(-i, -x);
    case Kind::Add: return either(i + j, x + y);
    case Kind::Subtract: return either(i - j, x - y);
    case Kind::Multiply: return either(i * j, x * y);
    case Kind::Divide: return x / y;
    case Kind::Remainder: return i % j;
    case Kind::BitAnd: return wrap(i) & wrap(j);
    case Kind::BitOr: return wrap(i) | wrap(j);
    case Kind::BitXor: return wrap(i) ^ wrap(j);
    case Kind::ShiftLeft: return wrap(wrap(i) << j);
    case Kind::ShiftRight: return wrap(i) >> j;
    case Kind::ShiftRightLogical: return low_bits(i) >> j;
    case Kind::Log2: return log2(i);
    case Kind::Equal: return either(i == j, x == y);
    case Kind::Less: return either(i < j, x < y);
    case Kind::LessOrEqual: return either(i <= j, x <= y);
    case Kind::FitsInt32: return either(Interval<Integer>::int32().contains(i), is_int32(x));
    case Kind::FitsUint32: return either(Interval<Integer>::uint32().contains(i), fits_uint32(x));
    case Kind::IsPowerOfTwo: return i > 0 && (i & (i - 1)) == 0;
    case Kind::Not: return !a.truth;
    case Kind::And: return a.truth && b.truth;
    case Kind::Or: return a.truth || b.truth;
  }
  SEAFAN_UNREACHABLE();
}

}  // namespace

std::vector<Op> ops_of(const rules::Rule& rule) {
  std::vector<Op> ops;
  collect_ops(rule.pattern, ops);
  collect_ops(rule.replacement, ops);
  return ops;
}

RuleModel::RuleModel(const rules::Rule& rule) {
  for (const rules::Variable& variable : rule.variables) {
    variables.push_back(Datum::unknown(variable.rep));
    matches = matches && variables.back().is_valid();
  }
  if (rule.condition) matches = matches && value_of(*rule.condition).truth;
  left = add_pattern(rule.pattern);
  right = model_replacement(rule.replacement);
}

Datum RuleModel::value_of(const rules::Expression& expression) const {
  using Sort = rules::Expression::Sort;
  if (expression.kind == Kind::Variable) return variables[expression.variable];
  if (expression.kind == Kind::Is) return variables[expression.variable].tagged.is(expression.mask);
  if (expression.kind == Kind::Literal) {
    if (expression.sort == Sort::Integer) return Integer(static_cast<int64_t>(expression.number));
    return Datum::literal(expression.sort == Sort::Float ? Rep::Float64 : Rep::Bool, {.number = expression.number});
  }
  const std::vector<rules::Expression>& operands = expression.operands;
  return apply(expression.kind, value_of(operands[0]), operands.size() > 1 ? value_of(operands[1]) : Datum());
}

Datum RuleModel::value_of_leaf(const rules::Term& term) const {
  if (term.kind == rules::Term::Kind::Variable) return variables[term.variable];
  if (term.kind == rules::Term::Kind::Computed) return value_of(term.expression);
  return Datum::literal(term.rep, {TypeMask::Boolean, term.number});
}

Behavior RuleModel::add_pattern(const rules::Term& term) {
  if (term.kind != rules::Term::Kind::Op) return {value_of_leaf(term)};
  const bool is_open = !term.parameter && info(term.op).parameters.size > 0;
  const size_t index = matched_.size();
  matched_.emplace_back();

  std::vector<Datum> inputs;
  for (const rules::Term& input : term.inputs) {
    const Behavior below = add_pattern(input);
    inputs.push_back(below.result);
    matches = matches && below.passes;
  }
  if (index == 0) root_input = inputs[0];
  Behavior behavior = *model_of(term.op, term.parameter.value_or(0), inputs);
  if (is_open) {
    const Truth is_set = open_parameters.emplace_back(term.op, Truth::unknown()).second;
    has_usual_parameters = has_usual_parameters && is_set == (info(term.op).exits == Exits::Eager);
    const Behavior if_set = *model_of(term.op, 1, inputs);
    behavior = {choose(is_set, if_set.result, behavior.result), choose(is_set, if_set.passes, behavior.passes),
                choose(is_set, if_set.is_defined, behavior.is_defined)};
  }
  matches = matches && behavior.is_defined;
  matched_[index] = behavior.result;
  return behavior;
}

// An op waits for the checks below it, and for no other.
Behavior RuleModel::model_replacement(const rules::Term& term) const {
  if (term.matched_op) return {matched_[*term.matched_op]};
  if (term.kind != rules::Term::Kind::Op) return {value_of_leaf(term)};
  std::vector<Datum> inputs;
  Truth inputs_pass = true, inputs_are_defined = true;
  for (const rules::Term& input : term.inputs) {
    const Behavior below = model_replacement(input);
    inputs.push_back(below.result);
    inputs_pass = inputs_pass && below.passes;
    inputs_are_defined = inputs_are_defined && below.is_defined;
  }
  const Behavior own = *model_of(term.op, term.parameter.value_or(0), inputs);
  return {own.result, inputs_pass && own.passes, inputs_are_defined && implies(inputs_pass, own.is_defined)};
}

}  // namespace seafan::prover
