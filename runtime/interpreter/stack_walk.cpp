// Walks the JavaScript stack, merging the list of Frames with the optimized code found on the native stack.
#include <pthread.h>

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/objects/frame.h"
#include "runtime/operations/stack_trace.h"
#include "runtime/tiering.h"

namespace seafan {
namespace {

// What a frame pointer points at.
struct NativeFrame {
  const NativeFrame* caller;
  const void* return_address;
};

struct StackBounds : RuntimeState {
  explicit StackBounds(Runtime&) {
    pthread_attr_t attributes;
    SEAFAN_CHECK(pthread_getattr_np(pthread_self(), &attributes) == 0);
    void* lowest = nullptr;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &lowest, &size);
    pthread_attr_destroy(&attributes);
    end = reinterpret_cast<uintptr_t>(lowest) + size;
  }

  // The C library, which called main, keeps no frame pointer: so the last link of the chain may be anything.
  bool has_caller(const NativeFrame* frame) const {
    const auto caller = reinterpret_cast<uintptr_t>(frame->caller);
    return frame->caller > frame && caller <= end - sizeof(NativeFrame) && caller % alignof(NativeFrame) == 0;
  }

  uintptr_t end;
};

Activation activation_of(const Frame& frame) {
  FunctionInfo* function = frame.function->info.get();
  if (!frame.registers) return {function, 0, !frame.accumulator.is_undefined()};
  // A resumed generator has itself as new.target, which is not callable.
  return {.function = function,
          .bytecode_offset = static_cast<uint32_t>(frame.pc - function->bytecode->code.data()),
          .is_construct_call = frame[Register::new_target()].is_callable(),
          .frame = &frame};
}

}  // namespace

void visit_stack(Runtime& rt, FunctionRef<bool(const Activation&)> visit) {
  const Frame* frame = rt.top_frame;
  bool wants_more = true;
  const auto visit_frames_below = [&](uintptr_t address) {
    for (; wants_more && frame && reinterpret_cast<uintptr_t>(frame) < address; frame = frame->caller) {
      if (!frame->runs_optimized_loop) wants_more = visit(activation_of(*frame));
    }
  };
  if (rt.tiering) {
    const StackBounds& bounds = rt.state<StackBounds>();
    const auto* native = static_cast<const NativeFrame*>(__builtin_frame_address(0));
    for (; wants_more && bounds.has_caller(native); native = native->caller) {
      visit_frames_below(reinterpret_cast<uintptr_t>(native));
      if (!wants_more) return;
      rt.tiering->visit_activations(native->return_address, native->caller, [&](const OptimizedActivation& inlined) {
        wants_more = wants_more && visit({inlined.function, inlined.bytecode_offset, inlined.is_construct_call, true,
                                          inlined.is_inlined, inlined.is_loop ? frame : nullptr});
      });
    }
  }
  visit_frames_below(UINTPTR_MAX);
}

Activation calling_bytecode(Runtime& rt) {
  Activation innermost{};
  visit_stack(rt, [&](const Activation& activation) {
    if (activation.function->bytecode) innermost = activation;
    return false;
  });
  return innermost;
}

}  // namespace seafan
