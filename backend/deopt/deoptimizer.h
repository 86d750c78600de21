// Leaves optimized code: rebuilds objects and interpreter frames, and runs those to their end.
#pragma once

#include <cmath>

#include "backend/compiled_code.h"

namespace seafan {

// The word that memory holds for a double: no NaN may look like the hole.
inline uint64_t canonical_bits(uint64_t bits) {
  return std::isnan(std::bit_cast<double>(bits)) ? tagging::kCanonicalNaN : bits;
}

// Gives what the optimized code must return. `inputs` are the raw words that the cause's plan asks for, and lie on the
// native stack, where the collector sees them. `result` is that of the call that the exit follows, if it follows one.
// `operands` are for Deoptimization::operands.
Value deoptimize(CompiledCode& code, uint32_t cause, const uint64_t* inputs, Value result, Arguments operands = {});

}  // namespace seafan
