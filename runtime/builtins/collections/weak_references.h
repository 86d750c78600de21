// What holds a cell without keeping it alive: WeakMap, WeakSet, WeakRef and FinalizationRegistry.
#pragma once

#include "runtime/objects/object.h"

namespace seafan {

inline bool can_be_held_weakly(Value value) {
  return value.is_object() || (value.is_symbol() && !(value.as_cell()->flags & Symbol::kRegisteredFlag));
}

// For the event loop, whenever the job queue is empty. Lets go of the targets that WeakRefs have handed out, and
// calls the registries' callbacks for those that have died.
Status finish_weak_reference_turn(Runtime& rt);

}  // namespace seafan
