// The table of interned names.
#include "frontend/syntax/names.h"

#include <bit>
#include <cstring>

namespace seafan::inline syntax {
namespace {

uint64_t four_units_at(std::u16string_view text, size_t index) {
  uint64_t units = 0;
  std::memcpy(&units, text.data() + index, sizeof(units));
  return units;
}

// All of a text of one to three units.
uint64_t few_units(std::u16string_view text) {
  return uint64_t{text[0]} << 8 | uint64_t{text[text.size() / 2]} << 24 | uint64_t{text.back()} << 40;
}

// This and the next take four units at a step. The last step may overlap the one before.
bool is_same_text(std::u16string_view a, std::u16string_view b) {
  if (a.size() != b.size()) return false;
  if (a.size() < 4) return a.empty() || few_units(a) == few_units(b);
  uint64_t difference = four_units_at(a, a.size() - 4) ^ four_units_at(b, a.size() - 4);
  for (size_t index = 0; index + 4 < a.size() && !difference; index += 4)
    difference = four_units_at(a, index) ^ four_units_at(b, index);
  return difference == 0;
}

uint32_t hash_of(std::u16string_view text) {
  uint64_t hash = text.size();
  const auto mix = [&hash](uint64_t units) { hash = std::rotl((hash ^ units) * 0x9E3779B97F4A7C15, 32); };
  if (text.size() >= 4) {
    for (size_t index = 0; index + 4 < text.size(); index += 4) mix(four_units_at(text, index));
    mix(four_units_at(text, text.size() - 4));
  } else if (!text.empty()) {
    mix(few_units(text));
  }
  mix(0);
  return hash;
}

}  // namespace

std::optional<uint32_t> Name::as_array_index() const {
  if (text.empty() || text.size() > 10 || (text[0] == '0' && text.size() > 1)) return std::nullopt;
  uint64_t index = 0;
  for (const char16_t unit : text) {
    if (unit < '0' || unit > '9') return std::nullopt;
    index = index * 10 + (unit - '0');
  }
  if (index >= UINT32_MAX) return std::nullopt;
  return index;
}

NameTable::NameTable() : buckets_(256) {
  for (auto i = static_cast<size_t>(Token::Break); i < static_cast<size_t>(Token::Identifier); ++i) {
    find_or_add(kTokens[i].text, /*copy=*/false)->word = static_cast<Token>(i);
  }
}

Name* NameTable::find_or_add(std::u16string_view text, bool copy) {
  const uint32_t hash = hash_of(text);
  const size_t mask = buckets_.size() - 1;
  for (size_t at = hash & mask;; at = (at + 1) & mask) {
    Name* name = buckets_[at];
    if (!name) return add(buckets_[at], text, hash, copy);
    if (name->hash == hash && is_same_text(name->text, text)) return name;
  }
}

[[gnu::noinline]] Name* NameTable::add(Name*& bucket, std::u16string_view text, uint32_t hash, bool copy) {
  // A word is compared often, so its text should lie in the same cache line as the rest, not far back in the source.
  constexpr size_t kLongestWord = 40;
  Name* name = bucket = arena_.make<Name>(text, hash, Token::Identifier);
  if (copy || text.size() <= kLongestWord) name->text = {arena_.copy(std::span(text)).data(), text.size()};
  if (++count_ * 2 > buckets_.size()) grow();
  return name;
}

void NameTable::grow() {
  constexpr size_t kCachedBuckets = 4096;  // beyond these, empty ones cost more than growing does
  std::vector<Name*> larger(buckets_.size() * (buckets_.size() < kCachedBuckets ? 4 : 2));
  const size_t mask = larger.size() - 1;
  for (Name* name : buckets_) {
    if (!name) continue;
    size_t at = name->hash & mask;
    while (larger[at]) at = (at + 1) & mask;
    larger[at] = name;
  }
  buckets_ = std::move(larger);
}

}  // namespace seafan::inline syntax
