// Proves that each transfer function of ir/transfer.h covers all that its op can give.
#pragma once

#include "driver/prover/obligation.h"
#include "ir/ops.h"

namespace seafan::prover {

struct TransferFunction {
  Op op;
  int64_t parameter;
};

std::vector<TransferFunction> transfer_functions();
Verdict prove(const Solver& solver, TransferFunction function);

}  // namespace seafan::prover
