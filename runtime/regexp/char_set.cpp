// Set algebra, the predefined classes and case folding.
#include "runtime/regexp/char_set.h"

#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <map>

namespace seafan::regexp {
namespace {

// Each character that has case variants, to all of them.
using CaseTable = std::map<char32_t, std::vector<char32_t>>;

CaseTable build_case_table(bool unicode) {
  constexpr char32_t kLastCasedPlaneEnd = 0x1FFFF;
  CaseTable by_canonical;
  for (char32_t character = 0; character <= (unicode ? kLastCasedPlaneEnd : 0xFFFF); ++character) {
    const char32_t canonical = canonicalize(character, unicode);
    if (canonical != character) by_canonical.try_emplace(canonical, 1, canonical).first->second.push_back(character);
  }
  CaseTable table;
  for (const auto& [canonical, variants] : by_canonical) {
    for (const char32_t variant : variants) table[variant] = variants;
  }
  return table;
}

const CaseTable& case_table(bool unicode) {
  if (unicode) {
    static const CaseTable folded = build_case_table(true);
    return folded;
  }
  static const CaseTable upper_cased = build_case_table(false);
  return upper_cased;
}

void add_shifted(CharSet& target, const CharSet& source, int shift) {
  for (const CharRange range : source.ranges()) target.add(range.first + shift, range.last + shift);
}

}  // namespace

CharSet::CharSet(std::initializer_list<CharRange> ranges) {
  for (const CharRange range : ranges) add(range.first, range.last);
}

void CharSet::add(char32_t first, char32_t last) {
  const auto begin =
      std::partition_point(ranges_.begin(), ranges_.end(), [&](CharRange range) { return range.last + 1 < first; });
  auto end = begin;
  for (; end != ranges_.end() && end->first <= last + 1; ++end) {
    first = std::min(first, end->first);
    last = std::max(last, end->last);
  }
  ranges_.insert(ranges_.erase(begin, end), {first, last});
}

void CharSet::add(const CharSet& other) { add_shifted(*this, other, 0); }

bool CharSet::contains(char32_t character) const {
  const auto found =
      std::partition_point(ranges_.begin(), ranges_.end(), [&](CharRange range) { return range.last < character; });
  return found != ranges_.end() && found->first <= character;
}

CharSet CharSet::complement() const {
  CharSet result;
  char32_t next = 0;
  for (const CharRange range : ranges_) {
    if (range.first > next) result.ranges_.push_back({next, range.first - 1});
    next = range.last + 1;
  }
  if (next <= kMaxCodePoint) result.ranges_.push_back({next, kMaxCodePoint});
  return result;
}

CharSet CharSet::within(char32_t first, char32_t last) const {
  CharSet result;
  for (const CharRange range : ranges_) {
    if (range.last < first || range.first > last) continue;
    result.ranges_.push_back({std::max(range.first, first), std::min(range.last, last)});
  }
  return result;
}

CharSet line_terminators() { return {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}}; }

CharSet white_space() {
  return {{'\t', '\r'},     {' ', ' '},       {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
          {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};
}

CharSet word_characters(bool unicode_ignore_case) {
  CharSet set{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
  if (unicode_ignore_case) set.add({{U'\u017F', U'\u017F'}, {U'\u212A', U'\u212A'}});
  return set;
}

char32_t canonicalize(char32_t character, bool unicode) {
  if (unicode) return u_foldCase(character, U_FOLD_CASE_DEFAULT);
  const char32_t simple = u_toupper(character);
  if (simple == character || character < 0x80) return simple;
  const char16_t unit = character;
  char16_t upper[4];
  UErrorCode status = U_ZERO_ERROR;
  const int length = u_strToUpper(upper, std::size(upper), &unit, 1, "", &status);
  return length == 1 && upper[0] >= 0x80 ? upper[0] : character;
}

CharSet close_over_case(const CharSet& set, bool unicode) {
  CharSet closed = set;
  // Without `u` no variant crosses the edge of ASCII, which spares most patterns the table.
  if (!unicode && (set.within(0x80, 0xFFFF).empty() || set.complement().within(0x80, 0xFFFF).empty())) {
    add_shifted(closed, set.within('A', 'Z'), 'a' - 'A');
    add_shifted(closed, set.within('a', 'z'), 'A' - 'a');
    return closed;
  }
  const CaseTable& table = case_table(unicode);
  for (const CharRange range : set.ranges()) {
    for (auto entry = table.lower_bound(range.first); entry != table.end() && entry->first <= range.last; ++entry) {
      for (const char32_t variant : entry->second) {
        if (variant < range.first || variant > range.last) closed.add(variant, variant);
      }
    }
  }
  return closed;
}

}  // namespace seafan::regexp
