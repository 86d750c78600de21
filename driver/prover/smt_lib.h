// Writes a question as an SMT-LIB script, and reads the values in a solver's answer.
#pragma once

#include <optional>

#include "driver/prover/assignment.h"

namespace seafan::prover {

enum class Encoding : uint8_t { Bits, Integers };

// Whether it can be written with Encoding::Integers.
bool fits_integers(const Truth& truth);

// Asks whether it can hold, and if so for the values of its unknowns.
std::string write_script(const Truth& truth, Encoding encoding);
// Empty unless the answer to that script has them all.
std::optional<Assignment> read_assignment(std::string_view answer, const Truth& truth);

}  // namespace seafan::prover
