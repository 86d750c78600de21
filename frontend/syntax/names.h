// Interned identifiers and string literals. Within one program, equal text means the same pointer.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "frontend/syntax/token.h"
#include "support/arena.h"

namespace seafan::inline syntax {

struct Name {
  std::u16string_view text;
  uint32_t hash;
  Token word;  // the keyword or known word that it spells, or Identifier

  // Also across programs, as eval needs.
  bool equals(const Name* other) const { return this == other || (hash == other->hash && text == other->text); }
  std::optional<uint32_t> as_array_index() const;
};

class NameTable {
 public:
  explicit NameTable(Arena& arena);

  // The text must outlive the table.
  const Name* intern(std::u16string_view text) { return find_or_add(text, /*copy=*/false); }
  const Name* intern_copy(std::u16string_view text) { return find_or_add(text, /*copy=*/true); }

 private:
  Name* find_or_add(std::u16string_view text, bool copy);
  void grow();

  Arena& arena_;
  std::vector<Name*> buckets_;
  size_t count_ = 0;
};

}  // namespace seafan::inline syntax
