// Whether a term consumes any text.
#pragma once

#include "runtime/regexp/pattern.h"

namespace seafan::regexp {

// Assertions, lookarounds and backreferences count as able to.
bool can_be_empty(const Term& term);

}  // namespace seafan::regexp
