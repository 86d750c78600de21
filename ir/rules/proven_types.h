// Holds a rule to ir/safety.h: what an op needs of a Tagged input must show in that input's own node. A check elsewhere
// in the pattern does not count, for nothing keeps the op below it.
#pragma once

#include "ir/rules/rule.h"

namespace seafan::rules {

// What an op that needs this must be given. None for a need that no type proves.
TypeMask type_needed(Need need);
// The type that the condition asks of a variable. Any for another term.
TypeMask tested_type(const Term& term, const Rule& rule);
// The type that the graph proves of a term of the replacement, wherever the rule fires.
TypeMask proven_type(const Term& term, const Rule& rule);
// Whether the replacement proves to its users all that the pattern did.
bool keeps_proven_type(const Rule& rule);

}  // namespace seafan::rules
