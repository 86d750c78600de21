// What a match gives, and the engine that needs no machine code.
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

// Takes every pattern.
template <class Unit>
std::unique_ptr<Matcher<Unit>> make_backtracker(const Pattern& pattern);

}  // namespace seafan::regexp
