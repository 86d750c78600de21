// A regular expression that is ready to match. Needs no heap.
#pragma once

#include <tuple>

#include "runtime/regexp/first_characters.h"
#include "runtime/regexp/matcher.h"
#include "runtime/regexp/pattern.h"

namespace seafan::regexp {

// Compiles itself for Latin-1 and for UTF-16 when it first meets such a subject.
class Program {
 public:
  explicit Program(Pattern pattern, bool is_jitless = false) : pattern_(std::move(pattern)), is_jitless_(is_jitless) {}
  ~Program();

  const Pattern& pattern() const { return pattern_; }

  // As Matcher::match. Under `u`, a start inside a surrogate pair moves back to the pair.
  template <class Unit>
  Outcome match(std::span<const Unit> subject, int32_t start, int32_t* offsets) {
    if constexpr (sizeof(Unit) == 2) {
      if (pattern_.has(kByCodePoint) && splits_surrogate_pair(subject, start)) --start;
    }
    // Most of a lexer's attempts end here.
    if (is_anchored_ && !first_.admits(subject, start)) return Outcome::kNoMatch;
    return search(subject, start, offsets);
  }

 private:
  template <class Unit>
  Outcome search(std::span<const Unit> subject, int32_t start, int32_t* offsets);
  template <class Unit>
  Outcome run_engine(std::span<const Unit> subject, int32_t start, int32_t* offsets);

  template <class Unit>
  Outcome compile_and_run(std::span<const Unit> subject, int32_t start, int32_t* offsets);

  Pattern pattern_;
  const bool is_jitless_;
  const FirstUnits first_{pattern_, pattern_.root};
  const bool is_anchored_ = is_anchored(pattern_);
  // The whole pattern is one class, alone or under a greedy `+`, so that `first_` is all it takes within Latin-1.
  const bool is_one_class_ = pattern_.root.kind == Term::Kind::kCharacter || pattern_.root.is_run_of_one_or_more();
  std::tuple<std::unique_ptr<Matcher<uint8_t>>, std::unique_ptr<Matcher<char16_t>>> matchers_;
};

}  // namespace seafan::regexp
