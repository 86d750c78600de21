// The table behind WeakMap and WeakSet: an entry keeps its value alive only while something else keeps its key alive.
#pragma once

#include <span>

#include "runtime/heap/value.h"

namespace seafan {

struct Ephemeron {
  Slot key;  // the hole if it is free; Smi 0 once it is removed
  Slot value;

  void remove() {
    key.init(Value::smi(0));
    value.init(Value::smi(0));
  }
};

// By open addressing. The entries follow the fields, and the header counts them.
class EphemeronTable : public Cell {
 public:
  static constexpr CellKind kKind = CellKind::EphemeronTable;

  static EphemeronTable* make(Runtime& rt, uint32_t expected_count = 0);

  // The hole if the key is absent.
  Value get(const Cell* key) const;
  // Returns this table, or another that replaces it.
  [[nodiscard]] EphemeronTable* set(Runtime& rt, const Cell* key, Value value);
  // Whether the key was there.
  bool remove(const Cell* key);

  std::span<Ephemeron> entries() const {
    return {reinterpret_cast<Ephemeron*>(const_cast<EphemeronTable*>(this) + 1), shape_id};
  }
  // The entry that `slot` is half of.
  Ephemeron& entry_of(const Value* slot) const {
    return entries()[(slot - reinterpret_cast<const Value*>(entries().data())) / 2];
  }

 private:
  Ephemeron& find(const Cell* key) const;
  Ephemeron& first_unused(const Cell* key) const;
  void fill(Ephemeron& unused, Value key, Value value);
  EphemeronTable* copy_with_room(Runtime& rt) const;

  SmiField<uint32_t> taken_;  // entries that are not free
};

}  // namespace seafan
