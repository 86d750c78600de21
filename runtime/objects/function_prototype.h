// A function's `prototype` property, which is made only when it is first needed, and the shape that `new` starts from.
#pragma once

#include "runtime/objects/function.h"

namespace seafan {

// What JSFunction::prototype_data points to.
struct PrototypeData : Cell {
  static constexpr CellKind kKind = CellKind::Record;

  Slot prototype;
  Ref<Shape> initial_shape;
  Ref<Watchpoint> watchpoint;
  SmiField<uint32_t> instances_until_shrink;  // 0 once the instance size is final
};

// For a function whose `prototype` is a computed property.
Value read_prototype_property(Runtime& rt, JSFunction* function);
void write_prototype_property(Runtime& rt, JSFunction* function, Value prototype);

}  // namespace seafan
