// The weak set of interned strings, and the hashing and comparing of characters that it rests on.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "runtime/runtime.h"
#include "support/short_copy.h"

namespace seafan {

inline std::span<const Latin1Char> latin1_span(std::string_view text) {
  return {reinterpret_cast<const Latin1Char*>(text.data()), text.size()};
}

template <class Char>
bool fits_latin1(std::span<const Char> text) {
  Char all = 0;
  if constexpr (sizeof(Char) > 1) {
    for (const Char unit : text) all |= unit;
  }
  return all <= 0xFF;
}

// Four code units a step, each widened to 16 bits so that the width of the storage does not matter.
template <class Char>
uint32_t hash_characters(std::span<const Char> text) {
  constexpr uint64_t kMultiplier = 0x9E3779B97F4A7C15;
  uint64_t hash = text.size();
  size_t i = 0;
  for (; i + 4 <= text.size(); i += 4) {
    const uint64_t units =
        text[i] | uint64_t{text[i + 1]} << 16 | uint64_t{text[i + 2]} << 32 | uint64_t{text[i + 3]} << 48;
    hash = std::rotl((hash ^ units) * kMultiplier, 29);
  }
  uint64_t rest = 0;
  for (; i < text.size(); ++i) rest = rest << 16 | text[i];
  return std::max(hash_word((hash ^ rest) * kMultiplier), 1u);
}

template <class Char>
bool has_characters(FlatView string, std::span<const Char> text) {
  return string.visit([text](auto own) {
    if (own.size() != text.size()) return false;
    if (sizeof(own[0]) == sizeof(Char)) return have_same_bytes(own.data(), text.data(), text.size_bytes());
    return std::equal(own.begin(), own.end(), text.begin());
  });
}

// An interned string is flat, owns its characters, and is Latin-1 if it can be.
class StringTable final : public RuntimeState, Root {
 public:
  explicit StringTable(Runtime& rt);

  // If the text is new, `candidate`, which must have it, may become the interned string.
  template <class Char>
  String* intern(std::span<const Char> text, uint32_t hash, String* candidate = nullptr);

 private:
  struct Entry {
    uint32_t hash;  // 0 in a free entry
    uint32_t cell;  // in words from the start of the region

    String* string() const { return reinterpret_cast<String*>(Cell::region_base + uintptr_t{cell} * layout::kWord); }
  };

  void trace(Tracer&) override {}
  void drop_dead(Heap& heap) override;
  void insert(Entry entry);
  void erase(Entry entry);
  void rebuild();

  Runtime& rt_;
  std::vector<Entry> entries_;  // by linear probing
  std::vector<Entry> recent_;   // added since the last collection: all that a minor one can kill
  size_t count_ = 0;
};

}  // namespace seafan
