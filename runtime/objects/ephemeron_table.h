// The table behind WeakMap and WeakSet: an entry keeps its value alive only while something else keeps its key alive.
#pragma once

#include "runtime/objects/fixed_array.h"

namespace seafan {

class EphemeronTable : public Cell {
 public:
  static constexpr CellKind kKind = CellKind::EphemeronTable;

  static EphemeronTable* make(Runtime& rt);

  // The hole if the key is absent.
  Value get(const Cell* key) const;
  void set(Runtime& rt, const Cell* key, Value value);
  // Whether the key was there.
  bool remove(const Cell* key);

  // Pairs of a key and a value, by open addressing. A free pair's key is the hole; a removed pair's is Smi 0.
  Ref<FixedArray> pairs;

 private:
  Slot* find(const Cell* key) const;
  void rehash(Runtime& rt);

  SmiField<uint32_t> taken_;  // pairs that are not free
};

}  // namespace seafan
