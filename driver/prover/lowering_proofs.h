// Proves that the machine ops which the pass `lower` makes of a typed op do what the op's model says.
#pragma once

#include "driver/prover/obligation.h"
#include "ir/editor.h"

namespace seafan::prover {

// The pure typed ops, and the checks that have a model.
std::vector<Op> lowered_ops();
// For each value of its parameter, and for inputs of which much or little is known.
Verdict prove_lowering(const Solver& solver, Op op, const std::function<void(Editor&)>& lower);

}  // namespace seafan::prover
