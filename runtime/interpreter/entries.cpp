// Builds frames: for a call, and for a deoptimization.
#include <atomic>

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/interpreter/feedback.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/running_frame.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/tiering.h"

namespace seafan {
namespace {

using interpreter::RunningFrame;

size_t words_below_locals(const BytecodeArray& bytecode) { return Register::kFixedCount + bytecode.parameter_count; }

[[gnu::always_inline]] inline void push(Runtime& rt, Frame& frame, JSFunction* function, Value* registers) {
  frame.caller = rt.top_frame;
  frame.function = function;
  frame.registers = registers;
  frame.runs_optimized_loop = false;
  // A profiler's signal handler reads those.
  std::atomic_signal_fence(std::memory_order_release);
  rt.top_frame = &frame;
}

[[gnu::always_inline]] inline void link(Runtime& rt, RunningFrame& frame, JSFunction* function, Value* registers) {
  push(rt, frame, function, registers);
  frame.rt = &rt;
  frame.info = function->info.get();
  frame.constants = frame.info->constants->values();
}

[[gnu::noinline]] Value enter_hot(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                                  const Value* arguments) {
  if (rt.tiering) {
    rt.tiering->function_is_hot(callee);
  } else {
    callee->info->budget = INT32_MAX;
  }
  [[clang::musttail]] return callee->info->entry(rt, callee, receiver, new_target, count, arguments);
}

void restore(Frame& frame, const FrameImage& image) {
  const BytecodeArray& bytecode = *frame.function->info->bytecode;
  const size_t below = words_below_locals(bytecode);
  std::memmove(frame.registers - below, image.registers - below, (below + bytecode.register_count) * sizeof(Value));
  frame.pc = bytecode.code.data() + image.bytecode_offset;
  frame.accumulator = image.accumulator;
}

// Restores the outermost image into `frame`, runs the inner ones, and hands it their result.
void prepare_resumption(Runtime& rt, Frame& frame, std::span<const FrameImage> images, Value result) {
  const FrameImage& image = images.front();
  restore(frame, image);
  if (images.size() > 1) result = resume_frames(rt, images.subspan(1), result);
  const Resumption resumption = image.resumption;
  if (result.is_exception() || resumption == Resumption::TakeResult ||
      (resumption == Resumption::TakeObjectResult && result.is_object())) {
    frame.accumulator = result;
  }
  if (!result.is_exception() && resumption != Resumption::Reexecute) {
    frame.pc += frame.function->info->bytecode->at(image.bytecode_offset).size;
  }
}

}  // namespace

Value enter_unprepared(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                       const Value* arguments) {
  JS_TRY(prepare_function(rt, callee));
  return callee->info->entry(rt, callee, receiver, new_target, count, arguments);
}

Value enter_interpreter(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                        const Value* arguments) {
  FunctionInfo* info = callee->info.get();
  if (info->budget < 0) [[unlikely]]
    return enter_hot(rt, callee, receiver, new_target, count, arguments);
  const BytecodeArray& bytecode = *info->bytecode;
  if (bytecode.is_class_constructor && new_target.is_undefined()) [[unlikely]]
    return throw_constructor_needs_new(rt, callee);

  RunningFrame frame;
  const size_t parameter_count = bytecode.parameter_count;
  // Locals are cleared four at a time.
  const size_t local_count = (bytecode.register_count + size_t{3}) & ~size_t{3};
  const size_t size = (Register::kFixedCount + parameter_count + local_count) * sizeof(Value);
  if (reinterpret_cast<uintptr_t>(&frame) - size < rt.stack_limit) [[unlikely]]
    return throw_stack_overflow(rt);
  Value* registers = static_cast<Value*>(__builtin_alloca(size)) + Register::kFixedCount + parameter_count;
  link(rt, frame, callee, registers);
  frame.pc = bytecode.code.data();
  frame.arguments = {arguments, count};
  frame.accumulator = Value::undefined();
  frame[Register::context()] = callee->context.get();
  frame[Register::closure()] = callee;
  frame[Register::new_target()] = new_target;
  frame[Register::receiver()] = receiver;
#pragma clang loop unroll(disable) vectorize(disable)
  for (size_t i = 0; i < parameter_count; ++i) {
    *(&frame[Register::parameter(0)] - i) = i < count ? arguments[i] : Value::undefined();
  }
#pragma clang loop unroll(disable) vectorize(disable)
  for (size_t i = 0; i < local_count; i += 4) std::fill_n(registers + i, 4, Value::undefined());
  info->invocation_count += info->invocation_count != UINT32_MAX;
  if (bytecode.converts_receiver && !receiver.is_object()) frame[Register::receiver()] = convert_receiver(rt, receiver);

  const Value result = interpreter::run(frame);
  frame.rt->top_frame = frame.caller;
  // As V8 does, a call is charged for the bytecode before the point where it left.
  int32_t& budget = frame.info->budget;
  if (budget >= 0) budget -= static_cast<int32_t>(frame.pc - frame.info->bytecode->code.data()) + 1;
  return result;
}

Value enter_native(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                   const Value* arguments) {
  JS_TRY(check_stack(rt));
  const NativeCall call{callee, receiver, new_target, {arguments, count}};
  Frame frame;
  frame.accumulator = new_target;
  push(rt, frame, callee, nullptr);
  const Value result = callee->info->native(rt, call);
  rt.top_frame = frame.caller;
  return result;
}

Value convert_receiver(Runtime& rt, Value receiver) {
  return receiver.is_nullish() ? rt.global_object : *to_object(rt, receiver);
}

Value resume_frames(Runtime& rt, std::span<const FrameImage> frames, Value result) {
  auto* function = frames.front().registers[Register::closure().index].as<JSFunction>();
  const BytecodeArray& bytecode = *function->info->bytecode;
  const size_t below = words_below_locals(bytecode);
  RunningFrame frame{};
  link(rt, frame, function,
       static_cast<Value*>(__builtin_alloca((below + bytecode.register_count) * sizeof(Value))) + below);
  prepare_resumption(rt, frame, frames, result);
  const bool can_run = !frame.accumulator.is_exception() || interpreter::unwind(frame, rt);
  result = can_run ? interpreter::run(frame) : Thrown{};
  rt.top_frame = frame.caller;
  return result;
}

Value resume_frames_into(Runtime& rt, Frame& entered, std::span<const FrameImage> frames, Value result) {
  entered.runs_optimized_loop = false;
  prepare_resumption(rt, entered, frames, result);
  return Value::from_bits(tagging::kLoopExit);
}

namespace interpreter {

bool unwind(Frame& frame, Runtime& rt) {
  FunctionInfo* info = frame.function->info.get();
  const uint8_t* code = info->bytecode->code.data();
  const ExceptionHandler* handler = info->bytecode->handler_for(frame.pc - code);
  if (!handler) return false;
  info->feedback->words()[handler->slot].init(Value::smi(1));
  frame[Register::context()] = frame[handler->context];
  frame.pc = code + handler->target;
  frame.accumulator = rt.take_exception();
  return true;
}

Value report_hot_loop(Runtime& rt, RunningFrame& frame) {
  frame.accumulator = Value::undefined();
  if (rt.tiering) return rt.tiering->loop_is_hot(frame);
  frame.info->budget = INT32_MAX;
  return Value::from_bits(tagging::kLoopExit);
}

}  // namespace interpreter
}  // namespace seafan
