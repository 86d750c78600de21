// What each op on numbers, booleans and boxes does, as solver terms.
#pragma once

#include <optional>

#include "driver/prover/datum.h"

namespace seafan::prover {

struct Behavior {
  Datum result;
  Truth passes = true;      // it does not deoptimize
  Truth is_defined = true;  // it has what it needs of its inputs, and keeps its promise
  Truth is_exact = true;    // the result is no opaque function's
};

// Empty if the op has no model.
std::optional<Behavior> model_of(Op op, int64_t parameter, std::span<const Datum> inputs);
bool has_model(Op op);

// Whether it is an int32, and so not -0.
Truth is_int32(const Float& number);
// ToInt32.
Integer wrap(const Float& number);

// Such as "Int32Add<1>".
std::string describe(Op op, int64_t parameter);

}  // namespace seafan::prover
