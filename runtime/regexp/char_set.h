// Sets of characters: code points under the `u` flag, code units without it.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

namespace seafan::regexp {

inline constexpr char32_t kMaxCodePoint = 0x10FFFF;

// Inclusive.
struct CharRange {
  char32_t first;
  char32_t last;
  bool operator==(const CharRange&) const = default;
};

class CharSet {
 public:
  CharSet() = default;
  CharSet(std::initializer_list<CharRange> ranges);

  void add(char32_t first, char32_t last);
  void add(const CharSet& other);

  bool empty() const { return ranges_.empty(); }
  bool contains(char32_t character) const;
  CharSet complement() const;
  CharSet within(char32_t first, char32_t last) const;
  // Ascending, and neither overlapping nor adjacent.
  const std::vector<CharRange>& ranges() const { return ranges_; }
  bool operator==(const CharSet&) const = default;

 private:
  std::vector<CharRange> ranges_;
};

CharSet line_terminators();
CharSet white_space();
// With both `u` and `i`, two characters beyond ASCII fold into it and count as well.
CharSet word_characters(bool unicode_ignore_case);

// The specification's Canonicalize: two characters match under `i` when theirs are equal.
char32_t canonicalize(char32_t character, bool unicode);
// Every character that matches one of `set` under `i`.
CharSet close_over_case(const CharSet& set, bool unicode);

// \p{name=value}, or \p{value} when `name` is empty. Nothing if JavaScript has no such property.
std::optional<CharSet> unicode_property(std::string_view name, std::string_view value);

}  // namespace seafan::regexp
