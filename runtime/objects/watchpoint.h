// A fact that holds until the runtime revokes it. Inline caches test it; optimized code is told.
#pragma once

#include "runtime/objects/fixed_array.h"

namespace seafan {

class Watchpoint : public Cell {
 public:
  static constexpr CellKind kKind = CellKind::Watchpoint;

  static Watchpoint* make(Runtime& rt);

  bool holds() const { return flags == 0; }
  // Held weakly, and passed to Tiering::invalidate when this is revoked. A Watchpoint is revoked in turn.
  void add_dependent(Runtime& rt, Cell* code);
  // For good: if the fact comes to hold again, it gets a new Watchpoint. Allocates nothing.
  void revoke(Runtime& rt, const char* reason);

 private:
  void make_room(Runtime& rt);

  Ref<FixedArray> dependents_;
  SmiField<uint32_t> dependent_count_;
};

// The watchpoint that `host` keeps in `field`, made when it is first asked for.
Watchpoint* ensure_watchpoint(Runtime& rt, Cell* host, Ref<Watchpoint>& field);
// Revokes and forgets it, if it was ever asked for.
void revoke_watchpoint(Runtime& rt, Ref<Watchpoint>& field, const char* reason);

// Facts about the built-in objects that fast paths rest on.
enum class Protector : uint8_t {
  NoElements,      // Array.prototype and Object.prototype have no elements and keep their prototypes: a hole reads as
                   // undefined
  ArrayIteration,  // arrays inherit the built-in Symbol.iterator, whose iterators have the built-in `next` and no
                   // `return`
  ArraySpecies,    // arrays inherit `constructor`, which is Array, with the built-in Symbol.species
  Count,
};

}  // namespace seafan
