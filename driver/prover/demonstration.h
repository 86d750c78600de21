// Turns a rule's counterexample into a JavaScript program that goes wrong where the rule is applied.
#pragma once

#include "driver/prover/rule_model.h"
#include "driver/prover/solver.h"

namespace seafan::prover {

// The lines to print: a program that has been run and seen to go wrong, or else that there is none.
// `failing` has a value for each of the rule's variables.
std::string demonstrate(const Solver& solver, const rules::Rule& rule, const RuleModel& model,
                        std::span<const Sample> failing);

}  // namespace seafan::prover
