// The values of a rule's expressions, once its pattern has matched.
#pragma once

#include "ir/rules/matcher.h"

namespace seafan::rules {

// Whether the rule's condition, if it has one, is true of all the values that its variables may have.
bool is_condition_certain(const Match& match, TypeOfValue type_of);
// Of an expression that reads only constants; 0 or 1 for a Truth.
double evaluate_constant(const Expression& expression, const Match& match);

}  // namespace seafan::rules
