// The bounds and contents of the current thread's stack.
#pragma once

#include <cstdint>

#include "support/function_ref.h"

namespace seafan {

// The stack grows from `high` down to `low`.
struct NativeStack {
  uintptr_t low;
  uintptr_t high;

  static NativeStack of_this_thread();

  // Shows each word of the callers' frames, and of the registers that they may keep values in, that lies within
  // [begin, begin + size).
  void scan(uintptr_t begin, uintptr_t size, FunctionRef<void(uintptr_t)> visit) const;
};

}  // namespace seafan
