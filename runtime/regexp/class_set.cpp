// Union, intersection and difference of classes with strings.
#include "runtime/regexp/class_set.h"

#include <algorithm>
#include <utility>

namespace seafan::regexp {
namespace {

CharSet difference(const CharSet& kept, const CharSet& removed) {
  CharSet outside = kept.complement();
  outside.add(removed);
  return outside.complement();
}

}  // namespace

void ClassSet::add(std::u32string text) {
  if (text.size() == 1) return characters.add(text[0], text[0]);
  strings.insert(std::move(text));
  may_have_strings = true;
}

void ClassSet::unite(const ClassSet& other) {
  characters.add(other.characters);
  strings.insert(other.strings.begin(), other.strings.end());
  may_have_strings |= other.may_have_strings;
}

void ClassSet::intersect(const ClassSet& other) {
  characters = difference(characters, other.characters.complement());
  std::erase_if(strings, [&](const std::u32string& text) { return !other.strings.contains(text); });
  may_have_strings &= other.may_have_strings;
}

void ClassSet::subtract(const ClassSet& other) {
  characters = difference(characters, other.characters);
  std::erase_if(strings, [&](const std::u32string& text) { return other.strings.contains(text); });
}

void ClassSet::fold_case() {
  characters = close_over_case(characters, /*unicode=*/true);
  for (std::u32string text : std::exchange(strings, {})) {
    for (char32_t& character : text) character = canonicalize(character, /*unicode=*/true);
    strings.insert(std::move(text));
  }
}

Term ClassSet::to_term() const {
  Term single{.kind = Term::Kind::kCharacter, .set = characters};
  if (strings.empty()) return single;
  Term alternation{.kind = Term::Kind::kAlternation};
  for (const std::u32string& text : strings) {
    Term& sequence = alternation.children.emplace_back(Term{.kind = Term::Kind::kSequence});
    for (const char32_t c : text) sequence.children.push_back({.kind = Term::Kind::kCharacter, .set = {{c, c}}});
  }
  alternation.children.push_back(std::move(single));
  const auto length = [](const Term& term) { return term.kind == Term::Kind::kCharacter ? 1 : term.children.size(); };
  std::sort(alternation.children.begin(), alternation.children.end(),
            [&](const Term& a, const Term& b) { return length(a) > length(b); });
  return alternation;
}

}  // namespace seafan::regexp
