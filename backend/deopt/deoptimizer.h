// Leaves optimized code: rebuilds objects and interpreter frames, and runs those to their end.
#pragma once

#include "backend/compiled_code.h"
#include "runtime/interpreter/interpreter.h"

namespace seafan {

// The frames that a failed check has left.
struct ExitState {
  size_t frame_count;
  const ExitPlan::Frame& plan;  // of the innermost
  const FrameImage& image;
};

// Gives what the optimized code must return. `inputs` are the raw words that the cause's plan asks for, and lie on the
// native stack, where the collector sees them. `result` is that of the call that the exit follows, if it follows one.
Value deoptimize(CompiledCode& code, uint32_t cause, const uint64_t* inputs, Value result);

}  // namespace seafan
