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
  // Where it stands in the list that last took it, which spares that list a hash table. Check the entry: it may be
  // stale.
  mutable uint32_t list_index = 0;

  // Also across programs, as eval needs.
  bool equals(const Name* other) const { return this == other || (hash == other->hash && text == other->text); }
  std::optional<uint32_t> as_array_index() const;
};

class NameTable {
 public:
  NameTable();

  // The text must outlive the table.
  const Name* intern(std::u16string_view text) { return find_or_add(text, /*copy=*/false); }
  const Name* intern_copy(std::u16string_view text) { return find_or_add(text, /*copy=*/true); }

 private:
  Name* find_or_add(std::u16string_view text, bool copy);
  Name* add(Name*& bucket, std::u16string_view text, uint32_t hash, bool copy);
  void grow();

  Arena arena_;
  std::vector<Name*> buckets_;
  size_t count_ = 0;
};

}  // namespace seafan::inline syntax
