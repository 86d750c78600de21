// What the machine ops on 64-bit words and on the bits of doubles do, as solver terms.
#pragma once

#include "driver/prover/op_models.h"

namespace seafan::prover {

// Empty for any other op.
std::optional<Behavior> model_of_word_op(Op op, const Datum& first, const Datum& second);

}  // namespace seafan::prover
