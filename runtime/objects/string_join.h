// Concatenates several strings at once.
#pragma once

#include <span>

#include "runtime/objects/string.h"

namespace seafan {

// Short neighbours are copied into one string, and what is long is only linked. Gives the empty string if the whole
// would be too long.
String* join_strings(Runtime& rt, std::span<const Value> parts);

}  // namespace seafan
