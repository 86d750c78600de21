// Iterators over arrays, array-like objects and typed arrays.
#pragma once

#include "runtime/objects/object.h"

namespace seafan {

enum class IterationKind : uint8_t { Keys, Values, Entries };

struct JSArrayIterator : JSObject {
  static constexpr CellKind kKind = CellKind::ArrayIterator;
  static JSArrayIterator* make(Runtime& rt, JSObject* iterated, IterationKind kind);
  // The next value, or the hole. The exception sentinel, with nothing done, if that might throw or run JavaScript.
  Value step_without_effects(Runtime& rt);

  Ref<JSObject> iterated;  // null once it is done
  Slot next_index;         // a number, or the source that has borrowed it: see iterator/stages.js
  SmiField<IterationKind> iteration_kind;
};

}  // namespace seafan
