// The `locales` and `options` arguments of the locale-sensitive methods. The only locale is en-US, and few options are
// known. What would change the result and cannot be obeyed throws a RangeError that says "not supported".
#pragma once

#include <span>

#include "runtime/builtins/builtin.h"

namespace seafan {

// The names of options that ECMA-402 gives a method, and that it does not obey.
using RefusedOptions = std::span<const char* const>;

// Checks both arguments, and returns the options; null if there are none.
Maybe<JSObject*> read_locale_arguments(Runtime& rt, const NativeCall& call, Value locales,
                                       Value options = Value::undefined(), RefusedOptions refused = {});

}  // namespace seafan
