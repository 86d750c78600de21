// A regular expression that is ready to match. Needs no heap.
#pragma once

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
  Outcome match(std::span<const uint8_t> subject, int32_t start, int32_t* offsets);
  Outcome match(std::span<const char16_t> subject, int32_t start, int32_t* offsets);

 private:
  template <class Unit>
  Outcome match_with(std::unique_ptr<Matcher<Unit>>& matcher, std::span<const Unit> subject, int32_t start,
                     int32_t* offsets);
  template <class Unit>
  Outcome run_engine(std::unique_ptr<Matcher<Unit>>& matcher, std::span<const Unit> subject, int32_t start,
                     int32_t* offsets);

  Pattern pattern_;
  const bool is_jitless_;
  const FirstUnits first_{pattern_, pattern_.root};
  const bool is_anchored_ = is_anchored(pattern_);
  // The whole pattern is one class, alone or under a greedy `+`, so that `first_` is all it takes within Latin-1.
  const bool is_one_class_ = pattern_.root.kind == Term::Kind::kCharacter || pattern_.root.is_run_of_one_or_more();
  std::unique_ptr<Matcher<uint8_t>> latin1_;
  std::unique_ptr<Matcher<char16_t>> utf16_;
};

}  // namespace seafan::regexp
