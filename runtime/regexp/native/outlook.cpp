#include "runtime/regexp/native/outlook.h"

#include <algorithm>

namespace seafan::regexp {

using Kind = Term::Kind;

Units units_of(const CharSet& set) {
  Units units;
  for (const CharRange range : set.ranges()) {
    const size_t first = std::min<size_t>(range.first, kBeyondLatin1),
                 last = std::min<size_t>(range.last, kBeyondLatin1);
    if (first == last) {
      units.set(first);
    } else {
      units |= kAnyUnit >> (kEndOfText - (last - first)) << first;
    }
  }
  return units;
}

size_t first_of(const Units& units) {
  size_t unit = 0;
  while (!units[unit]) ++unit;
  return unit;
}

Outlook::Outlook(const Pattern& pattern, bool is_utf16) : pattern_(pattern), is_utf16_(is_utf16) {
  study(nothing_);
  study(pattern.root);
}

CharSet Outlook::possible_part_of(const CharSet& set) const {
  return set.within(0, has_pairs() ? kMaxCodePoint : is_utf16_ ? 0xFFFF : 0xFF);
}

void Outlook::study_character(const Term& term, Traits& traits) const {
  traits.accepted = possible_part_of(pattern_.accepted_by(term));
  traits.consumed = units_of(traits.accepted);
  traits.is_wide = has_pairs() && std::ranges::any_of(traits.accepted.ranges(), [](CharRange range) {
                     return range.last > 0xFFFF || (range.first <= 0xDFFF && range.last >= 0xD800);
                   });
  traits.longest = 1 + traits.is_wide;
}

const Traits& Outlook::study(const Term& term) {
  Traits& traits = traits_[&term];
  if (term.kind != Kind::kCharacter && term.kind != Kind::kAlternation) traits.passed = kAnyUnit;
  traits.never_fails = term.kind == Kind::kSequence || term.kind == Kind::kCapture || term.kind == Kind::kRepeat;
  for (const Term& child : term.children) {
    const Traits& part = study(child);
    traits.first_group = std::min(traits.first_group, part.first_group);
    traits.end_group = std::max(traits.end_group, part.end_group);
    if (term.kind == Kind::kAlternation) {
      traits.consumed |= part.consumed;
      traits.passed |= part.passed;
      traits.never_fails |= part.never_fails;
      traits.longest = std::max(traits.longest, part.longest);
    } else if (!term.is_lookaround()) {
      traits.consumed |= traits.passed & part.consumed;
      traits.passed &= part.passed;
      traits.never_fails &= part.never_fails;
      traits.longest += part.longest;
    }
  }
  switch (term.kind) {
    case Kind::kCharacter: study_character(term, traits); break;
    case Kind::kCapture:
      traits.first_group = term.group;
      traits.end_group = std::max(traits.end_group, term.group + 1);
      break;
    case Kind::kRepeat:
      traits.longest *= term.max;
      if (term.min == 0) traits.passed = kAnyUnit;
      traits.never_fails |= term.min == 0;
      break;
    case Kind::kBackreference:
      has_backreferences_ = true;
      traits.consumed = kAnyUnit;
      traits.longest = kUnbounded;
      break;
    case Kind::kEnd: traits.passed = (term.multiline ? units_of(line_terminators()) : Units()).set(kEndOfText); break;
    case Kind::kLookahead:
      if (!term.negated) traits.passed = (*this)[term.body()].ahead_of({}).units;
      break;
    default: break;
  }
  traits.longest = std::min<int64_t>(traits.longest, kUnbounded);
  return traits;
}

}  // namespace seafan::regexp
