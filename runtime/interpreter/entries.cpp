// Builds frames: for a call, and for a deoptimization.
#include <atomic>

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/interpreter/feedback.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/middle_tier.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/tiering.h"
#include "support/activity.h"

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

// `memory` has room for the frame and its registers.
[[gnu::always_inline]] inline RunningFrame& link(Runtime& rt, void* memory, JSFunction* function) {
  auto& frame = *new (memory) RunningFrame;
  FunctionInfo* info = function->info.get();
  frame.baseline_code = nullptr;
  frame.rt = &rt;
  frame.info = info;
  frame.constants = info->constants->values();
  push(rt, frame, function,
       static_cast<Value*>(memory) + interpreter::registers_offset(*info->bytecode) / sizeof(Value));
  return frame;
}

// A call is charged for its frame, and as in V8 for the bytecode before the point where it left.
[[gnu::always_inline]] inline void pop_and_charge(RunningFrame& frame) {
  frame.rt->top_frame = frame.caller;
  FunctionInfo* info = frame.info;
  const int32_t cost = static_cast<int32_t>(frame.pc - info->bytecode->code.data()) + interpreter::kCallCost;
  if (info->budget >= 0) info->budget -= cost;
  if (int32_t& warmup = info->feedback->warmup.value; warmup >= 0) warmup -= cost;
}

[[gnu::noinline]] Value enter_warm(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                                   const Value* arguments) {
  FunctionInfo* info = callee->info.get();
  if (!middle_tier(rt)) {
    info->feedback->warmup.value = INT32_MAX;
  } else if (const Entry entry = middle_tier(rt)->entry_for(info)) {
    if (info->entry == enter_interpreter) info->entry = entry;
    [[clang::musttail]] return entry(rt, callee, receiver, new_target, count, arguments);
  }
  [[clang::musttail]] return enter_interpreter(rt, callee, receiver, new_target, count, arguments);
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

SEAFAN_INTERPRETER_CODE Value enter_interpreter(Runtime& rt, JSFunction* callee, Value receiver, Value new_target,
                                                size_t count, const Value* arguments) {
  FunctionInfo* info = callee->info.get();
  if (info->budget < 0) [[unlikely]]
    return enter_hot(rt, callee, receiver, new_target, count, arguments);
  if (info->feedback->warmup.value < 0) [[unlikely]]
    return enter_warm(rt, callee, receiver, new_target, count, arguments);
  const BytecodeArray& bytecode = *info->bytecode;
  if (bytecode.is_class_constructor && new_target.is_undefined()) [[unlikely]]
    return throw_constructor_needs_new(rt, callee);

  const size_t parameter_count = bytecode.parameter_count;
  // Locals are cleared four at a time.
  const size_t local_count = (bytecode.register_count + size_t{3}) & ~size_t{3};
  const size_t size = interpreter::registers_offset(bytecode) + local_count * sizeof(Value);
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - size < rt.stack_limit) [[unlikely]]
    return throw_stack_overflow(rt);
  RunningFrame& frame = link(rt, __builtin_alloca(size), callee);
  Value* registers = frame.registers;
  frame.pc = bytecode.code.data();
  frame.arguments = {arguments, count};
  frame.accumulator = Value::undefined();
  registers[Register::context().index] = callee->context.get();
  registers[Register::closure().index] = callee;
  registers[Register::new_target().index] = new_target;
  registers[Register::receiver().index] = receiver;
#pragma clang loop unroll(disable) vectorize(disable)
  for (size_t i = 0; i < parameter_count; ++i) {
    *(registers + Register::parameter(0).index - i) = i < count ? arguments[i] : Value::undefined();
  }
#pragma clang loop unroll(disable) vectorize(disable)
  for (size_t i = 0; i < local_count; i += 4) std::fill_n(registers + i, 4, Value::undefined());
  info->invocation_count += info->invocation_count != UINT32_MAX;
  if (bytecode.converts_receiver && !receiver.is_object()) frame[Register::receiver()] = convert_receiver(rt, receiver);

  const Value result = interpreter::run(frame);
  pop_and_charge(frame);
  return result;
}

Value enter_native(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                   const Value* arguments) {
  JS_TRY(check_stack(rt));
  NativeCallFrame frame;
  frame.call = {callee, receiver, new_target, {arguments, count}};
  frame.accumulator = new_target;
  push(rt, frame, callee, nullptr);
  const Value result = callee->info->native(rt, frame.call);
  rt.top_frame = frame.caller;
  return result;
}

Value convert_receiver(Runtime& rt, Value receiver) {
  return receiver.is_nullish() ? rt.global_object : *to_object(rt, receiver);
}

Value resume_frames(Runtime& rt, std::span<const FrameImage> frames, Value result) {
  auto* function = frames.front().registers[Register::closure().index].as<JSFunction>();
  const BytecodeArray& bytecode = *function->info->bytecode;
  const size_t size = interpreter::registers_offset(bytecode) + bytecode.register_count * sizeof(Value);
  RunningFrame& frame = link(rt, __builtin_alloca(size), function);
  frame.arguments = {};
  result = resume_frames_into(rt, frame, frames, result);
  if (result.bits() == tagging::kLoopExit) return interpreter::finish_call(frame);
  rt.top_frame = frame.caller;
  return result;
}

Value resume_frames_into(Runtime& rt, Frame& entered, std::span<const FrameImage> frames, Value result) {
  entered.runs_optimized_loop = false;
  prepare_resumption(rt, entered, frames, result);
  return frames.front().run_first ? frames.front().run_first(rt, entered) : Value::from_bits(tagging::kLoopExit);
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

Value refuse_entry(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                   const Value* arguments) {
  if (callee->info->budget < 0) return enter_hot(rt, callee, receiver, new_target, count, arguments);
  const bool lacks_new = callee->info->bytecode->is_class_constructor && new_target.is_undefined();
  return lacks_new ? throw_constructor_needs_new(rt, callee) : throw_stack_overflow(rt);
}

Value finish_call(RunningFrame& frame) {
  const bool can_run = !frame.accumulator.is_exception() || unwind(frame, *frame.rt);
  const Value result = can_run ? run(frame) : Thrown{};
  pop_and_charge(frame);
  return result;
}

Value report_hot_loop(Runtime& rt, RunningFrame& frame, const uint8_t* header, bool is_for_tiering) {
  frame.accumulator = Value::undefined();
  int32_t& warmup = frame.info->feedback->warmup.value;
  if (warmup < 0) warmup = middle_tier(rt) ? -1 : INT32_MAX;
  if (is_for_tiering) {
    if (rt.tiering) return rt.tiering->loop_is_hot(frame);
    frame.info->budget = INT32_MAX;
  }
  frame.pc = header;
  return warmup < 0 ? middle_tier(rt)->run_loop(frame) : Value::from_bits(tagging::kLoopExit);
}

}  // namespace interpreter
}  // namespace seafan
