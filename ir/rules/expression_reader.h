// Turns the syntax of a condition or a computed constant into an Expression whose sorts fit.
#pragma once

#include "ir/rules/rule.h"
#include "ir/rules/syntax.h"

namespace seafan::rules {

// All of these throw an InputError. `rule` has the variables of its pattern.
Expression read_condition(const Syntax& syntax, const Rule& rule);
Expression read_computed_constant(const Syntax& syntax, Rep rep, const Rule& rule);
size_t read_bound_variable(const Syntax& name, const Rule& rule);

}  // namespace seafan::rules
