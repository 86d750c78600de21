#include "backend/deopt/continuation.h"

#include <algorithm>
#include <utility>

#include "backend/code.h"
#include "frontend/bytecode/bytecode_array.h"

namespace seafan {
namespace {

// Continuations that fail at once could pass a frame round for ever. The interpreter always gets further.
constexpr int kMostInARow = 64;

// Nothing allocates while this is set.
struct NextContinuation final : RuntimeState {
  explicit NextContinuation(Runtime&) {}
  const Foreign* cell = nullptr;
};

// The code reads the accumulator as one more local, for which the frame has no room.
Value enter(Runtime& rt, const Foreign* cell, Frame& frame) {
  const BytecodeArray& bytecode = *frame.function->info->bytecode;
  const size_t below = Register::kFixedCount + bytecode.parameter_count, count = below + bytecode.register_count;
  auto* copy = static_cast<Value*>(__builtin_alloca((count + 1) * sizeof(Value)));
  std::copy_n(frame.registers - below, count, copy);
  copy[count] = frame.accumulator;
  Frame with_accumulator = frame;
  with_accumulator.registers = copy + below;

  frame.runs_optimized_loop = true;
  const Value result = cell->as<Code>().enter_loop(rt, with_accumulator);
  frame.runs_optimized_loop = false;
  cell->keep_alive();
  return result;
}

Value run_continuations(Runtime& rt, Frame& frame) {
  Value result = Value::from_bits(tagging::kLoopExit);
  for (int count = 0;; ++count) {
    const Foreign* cell = std::exchange(rt.state<NextContinuation>().cell, nullptr);
    // Their code does not test the stack itself.
    if (!cell || !cell->as<Code>().is_valid() || count == kMostInARow || rt.is_stack_exhausted()) return result;
    result = enter(rt, cell, frame);
  }
}

}  // namespace

void continue_in(Runtime& rt, Foreign* continuation, FrameImage& frame, bool follows_another) {
  rt.state<NextContinuation>().cell = continuation;
  if (!follows_another) frame.run_first = run_continuations;
}

}  // namespace seafan
