// The hash table of an EphemeronTable. The marker gives it its weakness.
#include "runtime/objects/ephemeron_table.h"

#include <bit>

#include "runtime/runtime.h"

namespace seafan {
namespace {

constexpr uint32_t kMinPairs = 4;

}  // namespace

EphemeronTable* EphemeronTable::make(Runtime& rt) {
  FixedArray* store = FixedArray::make(rt, 2 * kMinPairs);
  auto* table = rt.heap.allocate<EphemeronTable>(kKind);
  table->pairs.init(store);
  return table;
}

// The key's pair, or else the free one that ends its probe.
Slot* EphemeronTable::find(const Cell* key) const {
  const uint32_t mask = pairs->length() - 1;
  for (uint32_t i = identity_hash(key) * 2 & mask;; i = (i + 2) & mask) {
    if (pairs->get(i) == Value(key) || pairs->get(i).is_hole()) return pairs->slots() + i;
  }
}

Value EphemeronTable::get(const Cell* key) const { return find(key)[1]; }

void EphemeronTable::rehash(Runtime& rt) {
  const FixedArray* old = pairs.get();
  uint32_t live = 0;
  for (uint32_t i = 0; i < old->length(); i += 2) live += old->get(i).is_cell();
  pairs.set(this, FixedArray::make(rt, 2 * std::bit_ceil(2 * live + kMinPairs)));
  taken_.value = 0;
  for (uint32_t i = 0; i < old->length(); i += 2) {
    if (old->get(i).is_cell()) set(rt, old->get(i).as_cell(), old->get(i + 1));
  }
}

void EphemeronTable::set(Runtime& rt, const Cell* key, Value value) {
  Slot* pair = find(key);
  if (pair[0]->is_hole()) {
    if ((taken_.value + 1) * 4 > pairs->length() / 2 * 3) {
      rehash(rt);
      pair = find(key);
    }
    ++taken_.value;
    pair[0].set(pairs.get(), key);
  }
  pair[1].set(pairs.get(), value);
}

bool EphemeronTable::remove(const Cell* key) {
  Slot* pair = find(key);
  if (pair[0]->is_hole()) return false;
  pair[0].init(Value::smi(0));
  pair[1].init(Value::smi(0));
  return true;
}

}  // namespace seafan
