// The groups of rules behind fold().
#pragma once

#include "ir/fold.h"

namespace seafan {

// int32 and float64 ops, and conversions between them.
Folded fold_numbers(Editor& edit, Node node);
// Boxes, checks, tests and loads.
Folded fold_values(Editor& edit, Node node);

}  // namespace seafan
