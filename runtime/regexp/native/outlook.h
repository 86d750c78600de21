// What each term of a pattern can begin with. Where that decides between two ways on, a match needs no choice point.
#pragma once

#include <bitset>
#include <unordered_map>

#include "runtime/regexp/pattern.h"

namespace seafan::regexp {

// What may come next in the subject: each unit of Latin-1, all other units as one, and the end.
inline constexpr size_t kBeyondLatin1 = 256, kEndOfText = 257;
using Units = std::bitset<kEndOfText + 1>;
inline const Units kAnyUnit = Units().set();

// Of the first units of its characters.
Units units_of(const CharSet& set);
// There must be one.
size_t first_of(const Units& units);

// What is known of all that must match after a term.
struct Follow {
  Units units = kAnyUnit;
  bool is_certain = false;  // it never fails
};

// Of a term that is matched forwards.
struct Traits {
  // The same for the term and what follows it.
  Follow ahead_of(const Follow& after) const {
    return {consumed | (passed & after.units), never_fails && after.is_certain};
  }
  bool has_groups() const { return first_group < end_group; }

  Units consumed;  // what it can consume first
  Units passed;    // before what it can match nothing
  bool never_fails = false;
  int64_t longest = 0;  // in units, or kUnbounded
  // The groups within it, itself included.
  int32_t first_group = INT32_MAX;
  int32_t end_group = 0;

  // Of a character.
  CharSet accepted;      // less what the subject cannot hold
  bool is_wide = false;  // it may take two units, or must tell a lone surrogate from half of a pair
};

class Outlook {
 public:
  Outlook(const Pattern& pattern, bool is_utf16);

  const Traits& operator[](const Term& term) const { return traits_.at(&term); }
  size_t term_count() const { return traits_.size(); }
  // A sequence of nothing.
  const Term& nothing() const { return nothing_; }
  bool has_backreferences() const { return has_backreferences_; }
  // Surrogate pairs occur, and are one character each.
  bool has_pairs() const { return is_utf16_ && pattern_.has(kByCodePoint); }
  CharSet possible_part_of(const CharSet& set) const;

 private:
  const Traits& study(const Term& term);
  void study_character(const Term& term, Traits& traits) const;

  const Pattern& pattern_;
  const bool is_utf16_;
  const Term nothing_{Term::Kind::kSequence};
  std::unordered_map<const Term*, Traits> traits_;
  bool has_backreferences_ = false;
};

}  // namespace seafan::regexp
