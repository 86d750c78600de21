// What generators, async functions and async generators share: a frame that can be left and entered again.
#pragma once

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/language/promise.h"
#include "support/generator_model.h"

namespace seafan {

// States, beside the suspend ids and layout::kGeneratorRunning. A generator first suspends before its body.
inline constexpr int32_t kSuspendedAtStart = 0;
inline constexpr int32_t kFinished = layout::kGeneratorFinished;

// For the call of `function` that is running.
template <class T>
T* make_suspendable(Runtime& rt, JSObject* prototype, JSFunction* function) {
  FixedArray* registers = FixedArray::make(rt, function->info->bytecode->register_count, Value::undefined());
  T* frame = JSObject::make<T>(rt, prototype);
  frame->registers.init(registers);
  frame->function.init(function);
  frame->state.value = layout::kGeneratorRunning;
  return frame;
}

inline void finish(JSSuspendable* frame) {
  frame->state.value = kFinished;
  frame->context.init(nullptr);
  frame->registers.init(nullptr);
}

// Runs the function until it suspends again, or else is finished.
inline Value resume(Runtime& rt, JSSuspendable* frame, ResumeMode mode, Value input) {
  frame->input.set(frame, input);
  frame->resume_mode.value = static_cast<int32_t>(mode);
  JSFunction* function = frame->function.get();
  const Value result = function->info->entry(rt, function, Value::undefined(), frame, 0, nullptr);
  if (result.is_exception() || frame->state.value == layout::kGeneratorRunning) finish(frame);
  return result;
}

// Has the frame resumed once `value` settles: in `mode` if it is fulfilled, and with a throw if not.
Status await(Runtime& rt, JSSuspendable* frame, Value value, ResumeMode mode = ResumeMode::Next);

// The job queue calls these at the end of such a wait.
void continue_async_function(Runtime& rt, JSSuspendable* frame, ResumeMode mode, Value input);
void continue_async_generator(Runtime& rt, JSSuspendable* frame, ResumeMode mode, Value input);

// The promise that its running will settle next; null if there is none.
JSPromise* promise_of_async_function(JSSuspendable* frame);
JSPromise* promise_of_async_generator(JSSuspendable* frame);

JSObject* make_async_generator(Runtime& rt, JSObject* prototype, JSFunction* function);
// Tells an async generator that its coming suspension is no yield.
void note_await(JSSuspendable* async_generator);

}  // namespace seafan
