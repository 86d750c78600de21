// The number ops on constants, for folding: machine ops by ir/compute.h, and typed ones by JavaScript's own functions.
#pragma once

#include <optional>
#include <string_view>

#include "ir/ops.h"

namespace seafan {

using MathFunction = double (*)(double);

// Null for a name that Float64Math does not have.
MathFunction find_math_function(std::string_view name);

// Operands and results are doubles whatever their representation, with 0 and 1 for Bool. Empty if `op` is no number
// op, or is a checked one that would deoptimize. `parameter` is the op's first.
std::optional<double> evaluate_arithmetic(Op op, int64_t parameter, double a, double b);

}  // namespace seafan
