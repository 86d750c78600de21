// The table of interned names.
#include "frontend/syntax/names.h"

namespace seafan::inline syntax {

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

NameTable::NameTable(Arena& arena) : arena_(arena), buckets_(256) {
  for (auto i = static_cast<size_t>(Token::Break); i < static_cast<size_t>(Token::Identifier); ++i) {
    find_or_add(kTokens[i].text, /*copy=*/false)->word = static_cast<Token>(i);
  }
}

Name* NameTable::find_or_add(std::u16string_view text, bool copy) {
  uint32_t hash = 2166136261;
  for (const char16_t unit : text) hash = (hash ^ unit) * 16777619;
  hash ^= hash >> 15;

  const size_t mask = buckets_.size() - 1;
  size_t at = hash & mask;
  for (; buckets_[at]; at = (at + 1) & mask) {
    if (buckets_[at]->hash == hash && buckets_[at]->text == text) return buckets_[at];
  }
  if (copy) text = {arena_.copy(std::span(text)).data(), text.size()};
  Name* name = buckets_[at] = arena_.make<Name>(text, hash, Token::Identifier);
  if (++count_ * 2 > buckets_.size()) grow();
  return name;
}

void NameTable::grow() {
  std::vector<Name*> larger(buckets_.size() * 4);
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
