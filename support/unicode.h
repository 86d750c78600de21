// Conversion between UTF-8, which files and terminals use, and UTF-16, which JavaScript uses.
#pragma once

#include <string>
#include <string_view>

namespace seafan {

// Both replace what is ill-formed with U+FFFD.
std::u16string to_utf16(std::string_view utf8);
std::string to_utf8(std::u16string_view utf16);

}  // namespace seafan
