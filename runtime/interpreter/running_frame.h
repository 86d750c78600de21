// The frame of an interpreted function, and the loop that runs it.
#pragma once

#include "runtime/interpreter/frame.h"
#include "runtime/runtime.h"

namespace seafan::interpreter {

struct RunningFrame : Frame {
  Runtime* rt;
  FunctionInfo* info;
  const Value* constants;
  Value argument_pair[2];  // the arguments of a call that has them in two registers apart
};

// Runs from frame.pc and frame.accumulator until the function returns or throws. The frame is already rt.top_frame.
Value run(RunningFrame& frame);

// For an exception at frame.pc: moves the frame to its handler, or returns false.
bool unwind(Frame& frame, Runtime& rt);

// Tiering::loop_is_hot, or without a Tiering just a new budget.
Value report_hot_loop(Runtime& rt, RunningFrame& frame);

}  // namespace seafan::interpreter
