// Megamorphic lookups for optimized code that has assumed they run no JavaScript.
//
// Each gives the exception sentinel, with nothing pending, if it would throw or might run JavaScript. They leave the
// receiver's shape alone, but may revoke assumptions about prototypes.
#pragma once

#include "runtime/objects/property_key.h"

namespace seafan {

Value load_without_effects(Runtime& rt, Value receiver, PropertyKey name);
Value load_keyed_without_effects(Runtime& rt, Value receiver, Value key);

enum class LookIn : bool { Own, Chain };

// `hasOwnProperty`, or `in`.
Value has_without_effects(Runtime& rt, Value object, Value key, LookIn look_in);

}  // namespace seafan
