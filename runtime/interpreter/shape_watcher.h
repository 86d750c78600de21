// Lets a loaded profile find a shape as soon as a literal or a store has made it, before any cache has met it.
#pragma once

#include <functional>

#include "runtime/runtime.h"

namespace seafan {

struct ShapeWatcher : RuntimeState {
  explicit ShapeWatcher(Runtime&) {}

  // It may allocate, and hear of one shape several times.
  std::function<void(Shape*)> made;
};

inline void show_made_shape(Runtime& rt, Shape* shape) {
  if (const auto& made = rt.state<ShapeWatcher>().made) made(shape);
}

}  // namespace seafan
