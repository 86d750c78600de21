// The flags of a regular expression.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace seafan::regexp {

// One bit for each of kFlagLetters, in that order.
enum Flag : uint8_t {
  kHasIndices = 1 << 0,
  kGlobal = 1 << 1,
  kIgnoreCase = 1 << 2,
  kMultiline = 1 << 3,
  kDotAll = 1 << 4,
  kUnicode = 1 << 5,
  kUnicodeSets = 1 << 6,
  kSticky = 1 << 7,
  // Not a flag of its own: `u` and `v` both make a surrogate pair one character.
  kByCodePoint = kUnicode | kUnicodeSets,
};
using Flags = uint8_t;

inline constexpr std::string_view kFlagLetters = "dgimsuvy";

// Nothing if a letter is unknown or repeated, or for both `u` and `v`.
std::optional<Flags> parse_flags(std::u16string_view letters);
std::string flags_to_string(Flags flags);

}  // namespace seafan::regexp
