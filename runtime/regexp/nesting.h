// Parsing, compiling and matching all recurse into a pattern's groups. This is the one test that the stack holds them.
#pragma once

#include <cstdint>

#include "runtime/heap/native_stack.h"

namespace seafan::regexp {

// Whether the thread's stack has room, below the caller, to work on groups that are nested `depth` deep.
inline bool stack_has_room_for(int depth) {
  // Fits in the reserve that the runtime keeps below its stack limit.
  constexpr int kShallow = 16;
  // About twice what the hungriest of them takes in an optimized build.
  constexpr uintptr_t kBytesPerLevel = 2048;
  if (depth <= kShallow) [[likely]]
    return true;
  static thread_local const uintptr_t lowest = NativeStack::of_this_thread().low;
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - lowest > (depth + kShallow) * kBytesPerLevel;
}

}  // namespace seafan::regexp
