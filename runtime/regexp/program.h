// A regular expression that is ready to match. Needs no heap.
#pragma once

#include <tuple>

#include "runtime/regexp/native/native_matcher.h"
#include "runtime/regexp/pattern.h"
#include "runtime/regexp/subject.h"

namespace seafan::regexp {

// Compiles itself for Latin-1 and for UTF-16 when it first meets such a subject.
class Program {
 public:
  // Without a compiler, it runs on the backtracker.
  explicit Program(Pattern pattern, NativeCompiler* compiler = nullptr)
      : pattern_(std::move(pattern)), compiler_(compiler) {}
  ~Program();

  const Pattern& pattern() const { return pattern_; }

  // As Matcher::match. Under `u`, a start inside a surrogate pair moves back to the pair.
  template <class Unit>
  Outcome match(std::span<const Unit> subject, int32_t start, int32_t* offsets) {
    if constexpr (sizeof(Unit) == 2) {
      if (pattern_.has(kByCodePoint) && splits_surrogate_pair(subject, start)) --start;
    }
    if (const NativeMatcher& native = natives_[sizeof(Unit) - 1]) [[likely]] {
      if (const Outcome outcome = native.match(subject, start, offsets); outcome != Outcome::kOutOfStack)
        return outcome;
    }
    return compile_or_backtrack(subject, start, offsets);
  }

 private:
  template <class Unit>
  Outcome compile_or_backtrack(std::span<const Unit> subject, int32_t start, int32_t* offsets);

  Pattern pattern_;
  NativeMatcher natives_[2];
  NativeCompiler* const compiler_;
  std::tuple<std::unique_ptr<Matcher<uint8_t>>, std::unique_ptr<Matcher<char16_t>>> backtrackers_;
};

}  // namespace seafan::regexp
