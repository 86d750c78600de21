// Adds to, removes from and copies a Dictionary.
#include "runtime/objects/dictionary.h"

#include <fmt/core.h>

#include <bit>

#include "runtime/heap/region.h"
#include "runtime/runtime.h"

namespace seafan {

Dictionary* Dictionary::make(Runtime& rt, uint32_t expected_count) {
  if (expected_count > FixedArray::kMaxLength)
    exit_out_of_memory(
        fmt::format("One array or object cannot hold more than {} values.", FixedArray::kMaxLength).c_str());
  const size_t capacity = std::bit_ceil(std::max(expected_count, 4u));
  auto* table = static_cast<Dictionary*>(
      rt.heap.allocate_uninitialized(sizeof(Dictionary) + capacity * (sizeof(Entry) + sizeof(uint32_t))));
  *static_cast<Cell*>(table) = {(sizeof(Dictionary) - sizeof(Cell)) / layout::kWord, kKind};
  table->capacity_ = capacity;
  table->used_ = 0;
  table->count_ = table->index_limit_ = {};
  std::memset(static_cast<void*>(table->first_entry() + capacity), 0, capacity * sizeof(uint32_t));
  return table;
}

Dictionary* Dictionary::copy(Runtime& rt, uint32_t count, uint32_t expected_count) {
  Dictionary* table = make(rt, expected_count);
  for (const Entry& entry : entries().first(count)) {
    if (!entry.is_removed()) table->append(entry.key(), entry.value, entry.kind, entry.attributes);
  }
  return table;
}

void Dictionary::append(PropertyKey key, Value value, PropertyKind kind, Attributes attributes) {
  Entry* entry = first_entry() + used_;
  entry->key_word.set(this, key.as_name());
  entry->value.set(this, value);
  entry->zero = 0;
  entry->next = std::exchange(bucket_for(key), ++used_);
  reconfigure(entry, kind, attributes);
  shape_id += sizeof(Entry) / layout::kWord;
  ++count_.value;
  if (key.is_index()) index_limit_.value = std::max(index_limit_.value, key.as_index() + 1);
}

Dictionary* Dictionary::add(Runtime& rt, PropertyKey key, Value value, PropertyKind kind, Attributes attributes) {
  Dictionary* table = used_ < capacity_ ? this : copy(rt, used_, count() + count() / 2 + 1);
  table->append(key, value, kind, attributes);
  return table;
}

void Dictionary::remove(Entry* entry) {
  uint32_t* link = &bucket_for(entry->key());
  while (first_entry() + *link - 1 != entry) link = &first_entry()[*link - 1].next;
  *link = entry->next;
  entry->key_word.init(Value::hole());
  entry->value.init(Value::hole());
  --count_.value;
}

// Listing the keys walks the removed entries too.
Dictionary* Dictionary::without_gaps(Runtime& rt) {
  constexpr uint32_t kSmall = 64;
  return used_ > kSmall && count() < used_ / 8 ? copy(rt, used_, 2 * count()) : this;
}

void Dictionary::reconfigure(Entry* entry, PropertyKind kind, Attributes attributes) {
  entry->kind = kind;
  entry->attributes = attributes;
  flags |= kind != PropertyKind::Data || attributes != kDefaultAttributes;
}

}  // namespace seafan
