// Tells from a regular expression's form whether a failing match can take far longer than its subject is long.
#pragma once

#include <string_view>

#include "runtime/regexp/flags.h"

namespace seafan {

// Why it can, in a few words; or null. It errs both ways, so it only explains time that was measured.
const char* why_backtracks(std::u16string_view source, regexp::Flags flags);

}  // namespace seafan
