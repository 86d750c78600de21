// Activations of interpreted and native functions, linked from Runtime::top_frame. They live on the native stack.
#pragma once

#include "frontend/bytecode/bytecodes.h"
#include "runtime/objects/function.h"

namespace seafan {

struct Frame {
  Frame* caller;
  JSFunction* function;
  // Null for a native function. Locals lie at and above it, the fixed registers and parameters below: see Register.
  Value* registers;
  const uint8_t* pc;  // the first byte of the current bytecode; up to date whenever the runtime is called
  Arguments arguments;
  Value accumulator;         // for handing a frame to optimized code and back; for a native function, new.target
  bool runs_optimized_loop;  // stack traces skip it then, and show the optimized frame

  Value& operator[](Register reg) const { return registers[reg.index]; }
};

// Every Frame without registers is one of these.
struct NativeCallFrame : Frame {
  NativeCall call;
};

}  // namespace seafan
