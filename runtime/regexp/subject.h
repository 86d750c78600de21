// The text that a pattern is matched against, read by characters in either direction.
#pragma once

#include <unicode/utf16.h>

#include <cstdint>
#include <span>

#include "runtime/regexp/char_set.h"

namespace seafan::regexp {

template <class Unit>
bool splits_surrogate_pair(std::span<const Unit> text, size_t offset) {
  return offset > 0 && offset < text.size() && U16_IS_LEAD(text[offset - 1]) && U16_IS_TRAIL(text[offset]);
}

// `Unit` is uint8_t for Latin-1 and char16_t for UTF-16.
template <class Unit>
struct Subject {
  int32_t length() const { return units.size(); }
  bool at_edge(int32_t position, bool backward) const { return position == (backward ? 0 : length()); }
  bool inside_pair(int32_t position) const {
    return sizeof(Unit) == 2 && is_by_code_point && splits_surrogate_pair(units, position);
  }

  // Steps over one character, which must be there.
  char32_t read(int32_t& position, bool backward) const {
    const int32_t step = backward ? -1 : 1;
    const int32_t middle = position += step;
    if (!inside_pair(middle)) return units[backward ? middle : middle - 1];
    position += step;
    return U16_GET_SUPPLEMENTARY(units[middle - 1], units[middle]);
  }

  // Steps over the same text as lies between a group's two offsets. One that is not closed has none.
  bool consume_group_text(const int32_t* group, int32_t& position, bool backward, bool ignore_case) const {
    if (group[0] < 0 || group[1] < 0) return true;
    for (int32_t from = group[backward]; from != group[!backward];) {
      if (at_edge(position, backward)) return false;
      const char32_t wanted = read(from, backward), found = read(position, backward);
      if (wanted == found) continue;
      if (!ignore_case || canonicalize(wanted, is_by_code_point) != canonicalize(found, is_by_code_point)) return false;
    }
    return true;
  }

  std::span<const Unit> units;
  bool is_by_code_point = false;
};

}  // namespace seafan::regexp
