// The hash table of an EphemeronTable. The marker gives it its weakness.
#include "runtime/objects/ephemeron_table.h"

#include <algorithm>
#include <bit>

#include "runtime/runtime.h"

namespace seafan {
namespace {

constexpr uint32_t kMinCapacity = 4;

}  // namespace

EphemeronTable* EphemeronTable::make(Runtime& rt, uint32_t expected_count) {
  const uint32_t capacity = std::bit_ceil(expected_count + expected_count / 2 + kMinCapacity);
  auto* table = static_cast<EphemeronTable*>(
      rt.heap.allocate_uninitialized(sizeof(EphemeronTable) + size_t{capacity} * sizeof(Ephemeron)));
  *static_cast<Cell*>(table) = {capacity, kKind};
  table->taken_ = {};
  for (Ephemeron& entry : table->entries()) {
    entry.key.init(Value::hole());
    entry.value.init(Value::hole());
  }
  return table;
}

// The key's entry, or else the free one that ends its probe.
Ephemeron& EphemeronTable::find(const Cell* key) const {
  const uint32_t mask = entries().size() - 1;
  for (uint32_t i = identity_hash(key) & mask;; i = (i + 1) & mask) {
    Ephemeron& entry = entries()[i];
    if (entry.key.get() == Value(key) || entry.key->is_hole()) return entry;
  }
}

Value EphemeronTable::get(const Cell* key) const { return find(key).value; }

// A removed entry is used again; else one key that comes and goes would lengthen its own probe each time.
Ephemeron& EphemeronTable::first_unused(const Cell* key) const {
  const uint32_t mask = entries().size() - 1;
  uint32_t i = identity_hash(key) & mask;
  while (entries()[i].key->is_cell()) i = (i + 1) & mask;
  return entries()[i];
}

void EphemeronTable::fill(Ephemeron& unused, Value key, Value value) {
  taken_.value += unused.key->is_hole();
  unused.key.set(this, key);
  unused.value.set(this, value);
}

EphemeronTable* EphemeronTable::copy_with_room(Runtime& rt) const {
  const auto is_used = [](const Ephemeron& entry) { return entry.key->is_cell(); };
  EphemeronTable* copy = make(rt, std::ranges::count_if(entries(), is_used));
  for (const Ephemeron& entry : entries()) {
    if (is_used(entry)) copy->fill(copy->find(entry.key->as_cell()), entry.key, entry.value);
  }
  return copy;
}

EphemeronTable* EphemeronTable::set(Runtime& rt, const Cell* key, Value value) {
  Ephemeron& entry = find(key);
  if (!entry.key->is_hole()) {
    entry.value.set(this, value);
  } else if (taken_.value < entries().size() / 4 * 3) {
    fill(first_unused(key), key, value);
  } else {
    return copy_with_room(rt)->set(rt, key, value);
  }
  return this;
}

bool EphemeronTable::remove(const Cell* key) {
  Ephemeron& entry = find(key);
  if (entry.key->is_hole()) return false;
  entry.remove();
  return true;
}

}  // namespace seafan
