#include "driver/reports/backtracking.h"

#include <algorithm>

#include "runtime/regexp/first_characters.h"
#include "runtime/regexp/lengths.h"

namespace seafan {
namespace {

using regexp::Pattern;
using regexp::Term;
using enum Term::Kind;

bool is_loop(const Term& term) {
  constexpr int32_t kMany = 8;
  return term.kind == kRepeat && term.max >= kMany && term.min < term.max;
}

const Term& without_groups(const Term& term) { return term.kind == kCapture ? without_groups(term.body()) : term; }

bool can_start_alike(const Pattern& pattern, const Term& first, const Term& second) {
  const regexp::FirstUnits one(pattern, first), other(pattern, second);
  for (char16_t unit = 0; unit < 0x100; ++unit) {
    if (one.contains(unit) && other.contains(unit)) return true;
  }
  return false;
}

// Whether a loop inside can take all that the term matches, so that two rounds of the term could as well be one.
bool hides_loop(const Pattern& pattern, const Term& term) {
  if (is_loop(term) && without_groups(term.body()).kind == kCharacter) return true;
  if (term.is_lookaround()) return false;
  return std::ranges::any_of(term.children, [&](const Term& child) {
    const auto yields = [&](const Term& other) {
      return &other == &child || regexp::can_be_empty(other) || can_start_alike(pattern, other, child);
    };
    return hides_loop(pattern, child) && (term.kind != kSequence || std::ranges::all_of(term.children, yields));
  });
}

bool has_rival_choices(const Pattern& pattern, const Term& term) {
  if (term.kind != kAlternation) return false;
  for (size_t i = 0; i < term.children.size(); ++i) {
    for (size_t k = 0; k < i; ++k) {
      if (can_start_alike(pattern, term.children[i], term.children[k])) return true;
    }
  }
  return false;
}

// Whether a loop can run on over what follows it, into the next loop.
bool has_rival_loops(const Pattern& pattern, const Term& sequence) {
  const Term* open = nullptr;
  for (const Term& child : sequence.children) {
    const Term& term = without_groups(child);
    const bool overlaps = open && can_start_alike(pattern, *open, term);
    if (overlaps && is_loop(term)) return true;
    if (!overlaps && !regexp::can_be_empty(term)) open = nullptr;
    if (is_loop(term) && !open) open = &term;
  }
  return false;
}

bool has_term(const Term& term, const auto& holds) {
  return holds(term) || std::ranges::any_of(term.children, [&](const Term& child) { return has_term(child, holds); });
}

}  // namespace

const char* why_backtracks(std::u16string_view source, regexp::Flags flags) {
  const auto parsed = regexp::parse_pattern(source, flags);
  const Pattern* pattern = std::get_if<Pattern>(&parsed);
  if (!pattern) return nullptr;
  const Term& root = pattern->root;
  if (has_term(root, [&](const Term& term) { return is_loop(term) && hides_loop(*pattern, term.body()); }))
    return "a repeat inside a repeat can split the same text in exponentially many ways";
  if (has_term(root, [&](const Term& term) {
        return is_loop(term) && has_rival_choices(*pattern, without_groups(term.body()));
      }))
    return "alternatives inside a repeat can match the same text";
  if (has_term(root, [&](const Term& term) { return term.kind == kSequence && has_rival_loops(*pattern, term); }))
    return "two repeats in a row can match the same text, and every way to share it is tried";
  return nullptr;
}

}  // namespace seafan
