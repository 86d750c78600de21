// The frame of an interpreted function, and the loop that runs it.
#pragma once

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/objects/frame.h"
#include "runtime/runtime.h"

namespace seafan::interpreter {

// Making a frame takes about as long as running this many bytes of bytecode.
inline constexpr int32_t kCallCost = 40;

// On the stack it is followed by the parameters, the fixed registers and the locals.
struct RunningFrame : Frame {
  Runtime* rt;
  FunctionInfo* info;
  const Value* constants;
  const Foreign* baseline_code;  // null while it is interpreted
  Value argument_pair[2];        // the arguments of a call that has them in two registers apart
};

// From the start of the frame to its first local.
inline size_t registers_offset(const BytecodeArray& bytecode) {
  return sizeof(RunningFrame) + (Register::kFixedCount + size_t{bytecode.parameter_count}) * sizeof(Value);
}

// The Entry for a call that cannot start: the budget is spent, a class lacks `new`, or else the stack is full.
Value refuse_entry(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                   const Value* arguments);

// Runs the frame and pops it. If its accumulator is the exception sentinel, the bytecode at frame.pc has thrown.
Value finish_call(RunningFrame& frame);

// Runs from frame.pc and frame.accumulator until the function returns or throws. The frame is already rt.top_frame.
Value run(RunningFrame& frame);

// For an exception at frame.pc: moves the frame to its handler, or returns false.
bool unwind(Frame& frame, Runtime& rt);

// At a JumpLoop to `header` that has more to do than jump: hands the frame to a higher tier, as Tiering::loop_is_hot
// describes.
Value report_hot_loop(Runtime& rt, RunningFrame& frame, const uint8_t* header, bool is_for_tiering);

}  // namespace seafan::interpreter
