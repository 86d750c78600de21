// How much text a term consumes.
#pragma once

#include <optional>

#include "runtime/regexp/pattern.h"

namespace seafan::regexp {

// Assertions, lookarounds and backreferences count as able to.
bool can_be_empty(const Term& term);
// In characters, if every match has the same; at most kUnbounded.
std::optional<int32_t> fixed_length(const Term& term);

}  // namespace seafan::regexp
