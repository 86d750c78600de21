// Flags from and to their letters.
#include "runtime/regexp/flags.h"

#include <algorithm>

namespace seafan::regexp {

std::optional<Flags> parse_flags(std::u16string_view letters) {
  Flags flags = 0;
  for (const char16_t letter : letters) {
    const auto* found = std::find(kFlagLetters.begin(), kFlagLetters.end(), letter);
    if (found == kFlagLetters.end()) return std::nullopt;
    const Flags bit = 1 << (found - kFlagLetters.begin());
    if (flags & bit) return std::nullopt;
    flags |= bit;
  }
  if ((flags & kByCodePoint) == kByCodePoint) return std::nullopt;
  return flags;
}

std::string flags_to_string(Flags flags) {
  std::string letters;
  for (size_t bit = 0; bit < kFlagLetters.size(); ++bit) {
    if (flags & (1 << bit)) letters += kFlagLetters[bit];
  }
  return letters;
}

}  // namespace seafan::regexp
