// Where the Probe ops of running code arrive.
#pragma once

#include <functional>

#include "runtime/runtime.h"

namespace seafan {

struct Probes final : RuntimeState {
  explicit Probes(Runtime& rt) : values(rt.heap) {}

  void fire(int32_t key, int32_t index) {
    if (listener) listener(key, index, values);
    values.clear();
  }

  ValueVector values;  // a helper takes few arguments, so they come one at a time
  std::function<void(int32_t key, int32_t index, Arguments values)> listener;
};

}  // namespace seafan
