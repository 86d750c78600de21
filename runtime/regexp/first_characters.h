// Which characters a match can start with, so that the backtracker is spared the places where it cannot.
#pragma once

#include <array>

#include "runtime/regexp/pattern.h"

namespace seafan::regexp {

class FirstUnits {
 public:
  // Of a term that is matched forwards.
  FirstUnits(const Pattern& pattern, const Term& term) { can_be_empty_ = add(pattern, term); }

  bool can_be_empty() const { return can_be_empty_; }
  // All units beyond Latin-1 count as one.
  bool contains(char16_t unit) const { return units_[unit > 0xFF ? kBeyondLatin1 : unit]; }

  // False only if the term cannot match at `position`.
  template <class Text>
  bool admits(Text text, size_t position) const {
    return can_be_empty_ || (position < text.size() && contains(text[position]));
  }

 private:
  static constexpr size_t kBeyondLatin1 = 256;

  // Returns whether what follows the term can also give the first character.
  bool add(const Pattern& pattern, const Term& term);

  std::array<bool, kBeyondLatin1 + 1> units_{};
  bool can_be_empty_;
};

// Whether a match can only begin where the search does.
bool is_anchored(const Pattern& pattern);

}  // namespace seafan::regexp
