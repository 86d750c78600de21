// Rewrites a JavaScript pattern in PCRE2's syntax, where that keeps its meaning.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/regexp/pattern.h"

namespace seafan::regexp {

// JavaScript forgets a repeat's captures at each iteration, and refuses an iteration that matches nothing; PCRE2 does
// neither. So the repeat's body gets a group of its own, and after the match `group` is kept only if it lies within
// that last iteration and the iteration is not empty.
struct StaleCaptureCheck {
  int32_t group;
  int32_t pcre_iteration_group;
};

// Stands for a group that can take no part in a match, and is left out of the translation.
inline constexpr int32_t kNoPcreGroup = INT32_MAX;

struct Translation {
  // ASCII, to be compiled with PCRE2_MATCH_UNSET_BACKREF and PCRE2_DOTALL, and without UTF.
  std::string text;
  // PCRE2's number for each of the pattern's groups.
  std::vector<int32_t> pcre_groups;
  std::vector<StaleCaptureCheck> checks;
  // PCRE2's numbers of the groups that no such check can settle. If one of them is set, the match has the right extent,
  // and the backtracker must find its captures.
  std::vector<int32_t> doubtful_pcre_groups;
  // Lookbehinds that the backtracker decides. Callout n of the text stands for number n of these.
  std::vector<const Term*> callouts;
  // Traits that mislead PCRE2's start optimizations.
  bool begins_with_lookahead = false;
  bool counts_from_zero = false;  // as in `a{0,2}`
};

// For UTF-16 subjects if `wide`, else Latin-1. Under `u`, a match must not be started inside a surrogate pair.
std::optional<Translation> translate_to_pcre(const Pattern& pattern, bool wide);

}  // namespace seafan::regexp
