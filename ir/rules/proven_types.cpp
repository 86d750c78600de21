#include "ir/rules/proven_types.h"

#include <algorithm>

namespace seafan::rules {
namespace {

bool is_variable(const Term& term, size_t variable) {
  return term.kind == Term::Kind::Variable && term.variable == variable;
}

// The pattern's own ops were given what they need.
TypeMask type_from_pattern(const Term& pattern, size_t variable) {
  TypeMask type = TypeMask::Any;
  for (size_t i = 0; i < pattern.inputs.size(); ++i) {
    const Term& input = pattern.inputs[i];
    type = type &
           (is_variable(input, variable) ? type_needed(info(pattern.op).needs[i]) : type_from_pattern(input, variable));
  }
  return type;
}

TypeMask type_from_condition(const Expression& condition, size_t variable) {
  const auto of = [&](size_t index) { return type_from_condition(condition.operands[index], variable); };
  if (condition.kind == Expression::Kind::And) return of(0) & of(1);
  if (condition.kind == Expression::Kind::Or) return of(0) | of(1);
  return condition.kind == Expression::Kind::Is && condition.variable == variable ? condition.mask : TypeMask::Any;
}

// The values that a Select, or a tree of them, chooses from.
void collect_choices(const Term& term, std::vector<const Term*>& choices) {
  if (term.op != Op::Select) return choices.push_back(&term);
  collect_choices(term.inputs[1], choices);
  collect_choices(term.inputs[2], choices);
}

}  // namespace

TypeMask type_needed(Need need) {
  switch (need) {
    case Need::Nothing: return TypeMask::Any;
    case Need::Smi: return TypeMask::Smi;
    case Need::Number: return TypeMask::Number;
    case Need::String: return TypeMask::String;
    default: return TypeMask::None;
  }
}

TypeMask tested_type(const Term& term, const Rule& rule) {
  const bool is_tested = term.kind == Term::Kind::Variable && rule.condition;
  return is_tested ? type_from_condition(*rule.condition, term.variable) : TypeMask::Any;
}

TypeMask proven_type(const Term& term, const Rule& rule) {
  if (term.kind == Term::Kind::Literal) return TypeMask::Boolean;
  if (term.kind == Term::Kind::Variable)
    return tested_type(term, rule) & type_from_pattern(rule.pattern, term.variable);
  switch (term.op) {
    case Op::BoxInt32: return TypeMask::Smi;
    case Op::BoxFloat64: return TypeMask::Number;
    case Op::BoxBool: return TypeMask::Boolean;
    case Op::TypeOf: return TypeMask::InternedString;
    case Op::StringFromCode:
    case Op::NumberToString: return TypeMask::String;
    case Op::Select: return proven_type(term.inputs[1], rule) | proven_type(term.inputs[2], rule);
    default: return TypeMask::Any;
  }
}

bool keeps_proven_type(const Rule& rule) {
  if (rule.pattern.rep != Rep::Tagged) return true;
  std::vector<const Term*> before, after;
  collect_choices(rule.pattern, before);
  collect_choices(rule.replacement, after);
  // A variable may have been known far better than the rule says, so it vouches only for itself.
  TypeMask allowed = TypeMask::None;
  for (const Term* choice : before) {
    if (choice->kind != Term::Kind::Variable) allowed = allowed | proven_type(*choice, rule);
  }
  return std::ranges::all_of(after, [&](const Term* choice) {
    return is_within(proven_type(*choice, rule), allowed) ||
           std::ranges::any_of(before, [&](const Term* old) { return is_same(*old, *choice); });
  });
}

}  // namespace seafan::rules
