// A regular expression that is ready to match. Needs no heap.
#pragma once

#include "runtime/regexp/matcher.h"
#include "runtime/regexp/pattern.h"

namespace seafan::regexp {

// Compiles itself for Latin-1 and for UTF-16 when it first meets such a subject.
class Program {
 public:
  explicit Program(Pattern pattern) : pattern_(std::move(pattern)) {}

  const Pattern& pattern() const { return pattern_; }

  // As Matcher::match. Under `u`, a start inside a surrogate pair moves back to the pair.
  Outcome match(std::span<const uint8_t> subject, int32_t start, int32_t* offsets);
  Outcome match(std::span<const char16_t> subject, int32_t start, int32_t* offsets);

 private:
  const Pattern pattern_;
  std::unique_ptr<Matcher<uint8_t>> latin1_;
  std::unique_ptr<Matcher<char16_t>> utf16_;
};

}  // namespace seafan::regexp
