// Builds the replacements of rules that have matched. A loaded rule comes before any built-in one.
#pragma once

#include "ir/fold.h"
#include "ir/rules/matcher.h"

namespace seafan::rules {

// For the stage Anywhere: what the first rule of `index` that matches gives.
Folded fold_by_rules(Editor& edit, Node node, const RuleIndex& index);

// For the later stages.
std::optional<Match> find_rule(const Flags& flags, Node node, Stage stage, TypeOfValue type_of = kWidestType);
// Announces and makes the rewrite, if the node still has the pattern's form. The condition is not tested again, since
// no rewrite changes a value. If it held only where the node stands, give the node's `range` there: a Refine then keeps
// the result, and its users, in that place.
bool apply(Editor& edit, Node node, Match match, std::optional<Range> range = std::nullopt);

}  // namespace seafan::rules
