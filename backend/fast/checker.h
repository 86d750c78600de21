// Proves an allocation right, by running the code on the names of values in place of values.
#pragma once

#include <optional>
#include <string>

#include "backend/fast/low_code.h"

namespace seafan::fast {

// The first place where an operand, an exit or a Phi could find another value than its own. It trusts nothing that the
// allocator worked out, such as lifetimes.
std::optional<std::string> check_allocation(const LowCode& code);

}  // namespace seafan::fast
