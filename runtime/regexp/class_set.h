// The value of a class under the `v` flag, which may hold strings as well as characters.
#pragma once

#include <set>

#include "runtime/regexp/pattern.h"

namespace seafan::regexp {

struct ClassSet {
  void add(std::u32string text);
  void unite(const ClassSet& other);
  void intersect(const ClassSet& other);
  void subtract(const ClassSet& other);
  // Under `i` each operand goes through this, so that the operations above disregard case.
  void fold_case();
  // Tries the longest strings first.
  Term to_term() const;

  CharSet characters;
  std::set<std::u32string> strings;  // of any length but one
  // Judged by its form alone. Such a class cannot be negated.
  bool may_have_strings = false;
};

// Such as \p{RGI_Emoji}. Nothing if there is no such property of strings.
std::optional<ClassSet> unicode_string_property(std::string_view name);

}  // namespace seafan::regexp
