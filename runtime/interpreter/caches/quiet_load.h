// A megamorphic load for optimized code that has assumed it runs no JavaScript.
#pragma once

#include "runtime/objects/property_key.h"

namespace seafan {

// The exception sentinel, with nothing pending, if the load would throw or might run JavaScript. It leaves the
// receiver's shape alone, but may revoke assumptions about prototypes.
Value load_without_effects(Runtime& rt, Value receiver, PropertyKey name);

}  // namespace seafan
