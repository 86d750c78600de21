// Finds and reads the current thread's stack.
#include "runtime/heap/native_stack.h"

#include <pthread.h>

#include "support/check.h"

namespace seafan {
namespace {

[[gnu::noinline, clang::no_sanitize("address")]] void scan_above_this_frame(uintptr_t high, uintptr_t begin,
                                                                            uintptr_t size,
                                                                            FunctionRef<void(uintptr_t)> visit) {
  const auto* word = static_cast<const uintptr_t*>(__builtin_frame_address(0));
  for (; reinterpret_cast<uintptr_t>(word) < high; ++word) {
    if (*word - begin < size) visit(*word);
  }
}

}  // namespace

NativeStack NativeStack::of_this_thread() {
  pthread_attr_t attributes;
  SEAFAN_CHECK(pthread_getattr_np(pthread_self(), &attributes) == 0);
  void* low = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &low, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<uintptr_t>(low), reinterpret_cast<uintptr_t>(low) + size};
}

[[gnu::noinline, clang::disable_tail_calls]] void NativeStack::scan(uintptr_t begin, uintptr_t size,
                                                                    FunctionRef<void(uintptr_t)> visit) const {
  // Saves every callee-saved register in this frame.
  __builtin_unwind_init();
  scan_above_this_frame(high, begin, size, visit);
}

}  // namespace seafan
