// The ways into the interpreter.
#pragma once

#include <span>

#include "runtime/objects/frame.h"
#include "runtime/objects/upcalls.h"

namespace seafan {

// The entry of a function that has bytecode.
Value enter_interpreter(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                        const Value* arguments);

// Gives the function its bytecode, constants and feedback, unless it has them. Fails only if the stack runs out.
Status prepare_function(Runtime& rt, JSFunction* function);

// A closure like `function` whose FunctionInfo, and so whose feedback and optimized code, are its own. Null if the
// stack runs out.
JSFunction* copy_with_own_feedback(Runtime& rt, JSFunction* function);

// The receiver that a sloppy function sees.
Value convert_receiver(Runtime& rt, Value receiver);

// An interpreter frame as a deoptimization recovered it.
struct FrameImage {
  uint32_t bytecode_offset;
  Resumption resumption;
  const Value* registers;  // indexed as Frame::registers is; the function is the one in <closure>
  Value accumulator;
  // If set, it gets the rebuilt frame before the interpreter does, and answers as Tiering::loop_is_hot does.
  Value (*run_first)(Runtime&, Frame&) = nullptr;
};

// Rebuilds the frames, outermost first, and runs them to the end of the outermost. `result` is what the innermost
// resumes with, unless it re-executes; the exception sentinel makes its bytecode throw. The caller keeps the images'
// values alive.
Value resume_frames(Runtime& rt, std::span<const FrameImage> frames, Value result);
// The same where the outermost is `entered`, a frame that moved into an optimized loop. Runs only the inner frames,
// then leaves `entered` as Tiering::loop_is_hot describes, and answers likewise.
Value resume_frames_into(Runtime& rt, Frame& entered, std::span<const FrameImage> frames, Value result);

}  // namespace seafan
