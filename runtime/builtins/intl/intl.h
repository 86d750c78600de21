// What the locale-sensitive methods of other classes need of Intl.
#pragma once

#include "runtime/builtins/builtin.h"

namespace seafan {

// Calls a function that js/SCRIPT.js exports.
Value call_intl(Runtime& rt, std::string_view script, std::string_view function, Arguments arguments);

// For `locales` and `options`. The methods know plain en-US by themselves, and are much quicker at it.
inline bool needs_intl(Runtime& rt, Arguments arguments) {
  return (!arguments[0].is_undefined() && arguments[0] != Value(rt.string<"en-US">())) || !arguments[1].is_undefined();
}

// String.prototype.localeCompare. It reads the strings only as far as it needs to.
Value locale_compare(Runtime& rt, const NativeCall& call);

}  // namespace seafan
