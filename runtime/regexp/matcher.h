// What the two matching engines have in common.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace seafan::regexp {

struct Pattern;

enum class Outcome : uint8_t { kNoMatch, kMatch, kOutOfStack };

// The offset of a group that took no part in the match.
inline constexpr int32_t kUnmatched = -1;

// `Unit` is uint8_t for Latin-1 subjects and char16_t for UTF-16.
template <class Unit>
class Matcher {
 public:
  virtual ~Matcher() = default;
  // Finds the first match at or, unless sticky, after `start`. Only a match writes `offsets`: each group's begin and
  // end.
  virtual Outcome match(std::span<const Unit> subject, int32_t start, int32_t* offsets) = 0;
};

// Null if PCRE2 cannot keep the pattern's meaning. The pattern must outlive it.
template <class Unit>
std::unique_ptr<Matcher<Unit>> make_pcre_matcher(const Pattern& pattern);

// Takes every pattern.
template <class Unit>
std::unique_ptr<Matcher<Unit>> make_backtracker(const Pattern& pattern);

template <class Unit>
bool splits_surrogate_pair(std::span<const Unit> text, size_t offset) {
  return offset > 0 && offset < text.size() && text[offset - 1] >> 10 == 0xD800 >> 10 &&
         text[offset] >> 10 == 0xDC00 >> 10;
}

}  // namespace seafan::regexp
