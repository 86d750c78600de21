// Chooses the engine for a pattern.
#include "runtime/regexp/program.h"

namespace seafan::regexp {
namespace {

template <class Unit>
Outcome match_with(std::unique_ptr<Matcher<Unit>>& matcher, const Pattern& pattern, std::span<const Unit> subject,
                   int32_t start, int32_t* offsets) {
  if (!matcher) [[unlikely]] {
    matcher = make_pcre_matcher<Unit>(pattern);
    if (!matcher) matcher = make_backtracker<Unit>(pattern);
  }
  const Outcome outcome = matcher->match(subject, start, offsets);
  // PCRE2 also gives up after a number of steps, and its stack is the smaller one.
  return outcome == Outcome::kOutOfStack ? make_backtracker<Unit>(pattern)->match(subject, start, offsets) : outcome;
}

}  // namespace

Outcome Program::match(std::span<const uint8_t> subject, int32_t start, int32_t* offsets) {
  return match_with(latin1_, pattern_, subject, start, offsets);
}

Outcome Program::match(std::span<const char16_t> subject, int32_t start, int32_t* offsets) {
  if (pattern_.has(kUnicode) && splits_surrogate_pair(subject, start)) --start;
  return match_with(utf16_, pattern_, subject, start, offsets);
}

}  // namespace seafan::regexp
