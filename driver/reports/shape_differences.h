// Says what tells the shapes of one finding apart.
#pragma once

#include "runtime/runtime.h"
#include "viz/report.h"

namespace seafan {

// If its details describe two shapes or more, adds one that says in what they differ, and where their ways part.
void tell_shapes_apart(Runtime& rt, Finding& finding);

}  // namespace seafan
