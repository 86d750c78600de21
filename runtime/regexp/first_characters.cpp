// Finds the characters that a term can start with. Assertions and lookarounds are taken to hold.
#include "runtime/regexp/first_characters.h"

#include <algorithm>

namespace seafan::regexp {
namespace {

using Kind = Term::Kind;

bool begins_with_start(const Term& term) {
  if (term.kind == Kind::kAlternation)
    return std::all_of(term.children.begin(), term.children.end(), begins_with_start);
  if (term.kind != Kind::kSequence && term.kind != Kind::kCapture) return term.kind == Kind::kStart && !term.multiline;
  return !term.children.empty() && begins_with_start(term.children.front());
}

}  // namespace

bool FirstUnits::add(const Pattern& pattern, const Term& term) {
  const auto add_child = [&](const Term& child) { return add(pattern, child); };
  switch (term.kind) {
    case Kind::kCharacter: {
      const CharSet accepted = pattern.accepted_by(term);
      for (const CharRange range : accepted.ranges()) {
        const size_t first = std::min<size_t>(range.first, kBeyondLatin1);
        const size_t last = std::min<size_t>(range.last, kBeyondLatin1);
        std::fill(units_.begin() + first, units_.begin() + last + 1, true);
      }
      return false;
    }
    case Kind::kSequence:
    case Kind::kCapture: return std::all_of(term.children.begin(), term.children.end(), add_child);
    case Kind::kAlternation: return std::count_if(term.children.begin(), term.children.end(), add_child) > 0;
    case Kind::kRepeat: return add_child(term.body()) || term.min == 0;
    case Kind::kBackreference: units_.fill(true); return true;
    default: return true;
  }
}

bool is_anchored(const Pattern& pattern) { return pattern.has(kSticky) || begins_with_start(pattern.root); }

}  // namespace seafan::regexp
