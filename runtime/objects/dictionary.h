// A hash table of properties that remembers the order of their addition. It holds the named properties of a
// dictionary-mode object, sparse elements, or the fields of a shape.
#pragma once

#include <span>

#include "runtime/objects/shape.h"

namespace seafan {

// The entries follow the fields, and the buckets follow them. The header counts the words that the collector reads.
class Dictionary : public Cell {
 public:
  static constexpr CellKind kKind = CellKind::Dictionary;

  struct Entry {
    Slot key_word;  // the hole once it is removed
    Slot value;
    uint16_t zero;
    PropertyKind kind;
    Attributes attributes;
    uint32_t next;  // in its bucket, counting from 1

    PropertyKey key() const { return PropertyKey::name(key_word); }
    bool is_removed() const { return key_word->is_hole(); }
  };

  static Dictionary* make(Runtime& rt, uint32_t expected_count);
  // The first `count` entries, less the removed ones.
  Dictionary* copy(Runtime& rt, uint32_t count, uint32_t expected_count);

  uint32_t count() const { return count_.value; }
  // Removed ones included.
  std::span<Entry> entries() { return {first_entry(), used_}; }

  Entry* find(PropertyKey key) {
    for (uint32_t link = bucket_for(key); link;) {
      Entry* entry = first_entry() + link - 1;
      if (entry->key() == key) return entry;
      link = entry->next;
    }
    return nullptr;
  }
  // For a key that is absent. Returns this table, or a larger one that replaces it.
  [[nodiscard]] Dictionary* add(Runtime& rt, PropertyKey key, Value value, PropertyKind kind = PropertyKind::Data,
                                Attributes attributes = kDefaultAttributes);
  void remove(Entry* entry);
  // This table, or once nearly all of its entries are removed, a smaller one that replaces it.
  [[nodiscard]] Dictionary* without_gaps(Runtime& rt);
  void reconfigure(Entry* entry, PropertyKind kind, Attributes attributes);

  // Whether some entry has ever been other than a default data property.
  bool has_special_entries() const { return flags; }
  // Above every index that was ever a key.
  uint32_t index_limit() const { return index_limit_.value; }

 private:
  Entry* first_entry() { return reinterpret_cast<Entry*>(this + 1); }
  uint32_t& bucket_for(PropertyKey key) {
    return reinterpret_cast<uint32_t*>(first_entry() + capacity_)[hash_word(key.as_name().bits()) & (capacity_ - 1)];
  }
  void append(PropertyKey key, Value value, PropertyKind kind, Attributes attributes);

  uint32_t capacity_;  // of entries and of buckets: a power of two, so that this word is no pointer
  uint32_t used_;
  SmiField<uint32_t> count_;
  SmiField<uint32_t> index_limit_;
};

}  // namespace seafan
