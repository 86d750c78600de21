// Proves that a rule's replacement does what its pattern does; ir/rules/rule.h says what that means.
#pragma once

#include "driver/prover/obligation.h"
#include "ir/rules/rule.h"

namespace seafan::prover {

Verdict prove(const Solver& solver, const rules::Rule& rule);

}  // namespace seafan::prover
