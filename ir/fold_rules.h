// The rules behind fold() that no line of a rule file can state.
#pragma once

#include "ir/fold.h"

namespace seafan {

// A number op whose inputs are all constants.
Folded fold_constants(Editor& edit, Node node);
// Truncation and rounding of a double that is a sum or product of integers, however deep.
Folded fold_exact_integers(Editor& edit, Node node);
// Phis, and the boxes, checks, tests and loads that need facts or a parameter.
Folded fold_values(Editor& edit, Node node);

}  // namespace seafan
