// Early errors of regular expression literals. Needs no heap.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace seafan {

// The whole message of the SyntaxError, or nothing if /pattern/flags is valid.
std::optional<std::string> validate_regexp(std::u16string_view pattern, std::u16string_view flags);

}  // namespace seafan
