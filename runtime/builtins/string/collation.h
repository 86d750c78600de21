// The order of strings for people: Unicode's default one, which is also that of English.
#pragma once

#include "runtime/builtins/builtin.h"

namespace seafan {

// String.prototype.localeCompare. It reads the strings only as far as it needs to.
Value locale_compare(Runtime& rt, const NativeCall& call);

}  // namespace seafan
