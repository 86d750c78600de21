// One function's baseline code, owned by a Foreign cell that its feedback vector and its running frames hold.
#pragma once

#include <map>

#include "runtime/interpreter/running_frame.h"

namespace seafan::baseline {

using interpreter::RunningFrame;

// For each bytecode offset, in how many of a function's compilations the site has left for the interpreter.
using ExitHistory = std::map<uint32_t, uint32_t>;

struct Code final : Payload {
  Entry entry() const { return reinterpret_cast<Entry>(const_cast<uint8_t*>(memory.get())); }
  void trace(Tracer& tracer) override {
    tracer.visit_cell(function);
    for (Value& cell : embedded) tracer.visit(cell);
  }

  FunctionInfo* function = nullptr;
  std::shared_ptr<const uint8_t> memory;
  // Weak: the code is dropped once one of them has died.
  std::vector<Value> embedded;
  // Where the interpreter's frame can move in: a function that takes the frame and a loop header's address.
  uint32_t loop_entry = 0;
  std::vector<std::pair<uint32_t, uint32_t>> loop_headers;  // bytecode offset and code offset, in order

  uint32_t generation = 0;
  int64_t exits_left = 0;
  ExitHistory earlier_exits;
  std::vector<bool> has_exited;  // by bytecode offset
};

// Where the code goes when a template does not apply, or with the exception sentinel in `accumulator` when the bytecode
// at frame.pc has thrown. If `native_frame` holds the frame, this interprets the rest of the call and returns its
// result. Otherwise the frame came from the interpreter, and goes back with kLoopExit.
Value leave_code(RunningFrame& frame, Value accumulator, const void* native_frame);

// The interpreter's own code for the bytecode at `pc`, as a function that returns the accumulator.
using SingleStep = Value (*)(RunningFrame& frame, Value accumulator, const uint8_t* pc);
SingleStep single_step(const uint8_t* pc);

}  // namespace seafan::baseline
