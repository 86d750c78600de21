// Writing a string as JSON, and finding where one needs care.
#pragma once

#include "runtime/objects/string_builder.h"

namespace seafan {

// A unit that cannot stand for itself between quotes. Takes a vector of them too, for scan_until.
inline constexpr auto needs_json_escape = [](auto unit) { return unit < ' ' || unit == '"' || unit == '\\'; };

// Between quotes, and then `suffix` unless that is zero.
void append_quoted(StringBuilder& out, FlatView text, char suffix = 0);

}  // namespace seafan
