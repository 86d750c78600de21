// Compares the solver's model of each op with what the engine computes, on edge values. Without that, a proof would
// only be about the model.
#pragma once

#include "driver/prover/solver.h"
#include "ir/ops.h"

namespace seafan::prover {

struct ModelCheck {
  size_t op_count = 0;
  size_t case_count = 0;
  std::string fault;  // empty if they agree
};

ModelCheck check_models(const Solver& solver, std::span<const Op> ops);

}  // namespace seafan::prover
