// V8's natives that steer the optimizer and ask after it. Without an optimizer they do nothing.
#include "runtime/interpreter/feedback.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/interpreter/middle_tier.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/stack_trace.h"
#include "runtime/tiering.h"
#include "support/flags.h"

namespace seafan {
namespace {

// The bits of %GetOptimizationStatus, as in node 20.
enum StatusBit : int32_t {
  kIsFunction = 1 << 0,
  kNeverOptimizes = 1 << 1,
  kIsOptimized = 1 << 4,
  kIsMaglevved = 1 << 5,
  kIsTurbofanned = 1 << 6,
  kIsInterpreted = 1 << 7,
  kIsMarked = 1 << 8,
  kIsCompiling = 1 << 10,
  kIsExecuting = 1 << 11,
  kTopFrameIsTurbofanned = 1 << 12,
  kIsBaseline = 1 << 15,
  kTopFrameIsInterpreted = 1 << 16,
  kTopFrameIsBaseline = 1 << 17,
  kIsLazy = 1 << 18,
};

Maybe<JSFunction*> expect_function(Runtime& rt, const char* native, Value argument) {
  if (argument.is_callable()) return argument.as<JSFunction>();
  return throw_type_error(rt, "%{} expects a function, but got {}", native, describe(rt, argument));
}

Value ask(Runtime& rt, TieringRequest request, FunctionInfo* function) {
  if (rt.tiering && function && function->bytecode) rt.tiering->request(request, function);
  return Value::undefined();
}

Maybe<FunctionInfo*> prepared(Runtime& rt, const char* native, Value argument) {
  JSFunction* function = JS_TRY(expect_function(rt, native, argument));
  JS_TRY(prepare_function(rt, function));
  return function->info.get();
}

Value ask(Runtime& rt, const char* native, TieringRequest request, Value argument) {
  return ask(rt, request, JS_TRY(prepared(rt, native, argument)));
}

TieringStatus status_of(Runtime& rt, const FunctionInfo* function) {
  return rt.tiering ? rt.tiering->status(function) : TieringStatus();
}

bool has_baseline_code(const FunctionInfo* function) { return function->feedback && function->feedback->baseline_code; }

// Of its innermost activation that is not optimized.
bool runs_baseline_code(Runtime& rt, const FunctionInfo* function) {
  const Frame* frame = rt.top_frame;
  while (frame && frame->function->info.get() != function) frame = frame->caller;
  return frame && frame->registers && static_cast<const interpreter::RunningFrame*>(frame)->baseline_code;
}

int32_t top_frame_bits(Runtime& rt, const FunctionInfo* function) {
  int32_t bits = 0;
  visit_stack(rt, [&](const Activation& active) {
    if (active.function != function) return true;
    bits = kIsExecuting | (active.is_optimized                ? kTopFrameIsTurbofanned
                           : runs_baseline_code(rt, function) ? kTopFrameIsBaseline
                                                              : kTopFrameIsInterpreted);
    return false;
  });
  return bits;
}

}  // namespace

Value intrinsic_PrepareFunctionForOptimization(Runtime& rt, Arguments arguments) {
  JS_TRY(prepared(rt, "PrepareFunctionForOptimization", arguments[0]));
  return Value::undefined();
}

Value intrinsic_EnsureFeedbackVectorForFunction(Runtime& rt, Arguments arguments) {
  JS_TRY(prepared(rt, "EnsureFeedbackVectorForFunction", arguments[0]));
  return Value::undefined();
}

Value intrinsic_ClearFunctionFeedback(Runtime& rt, Arguments arguments) {
  FunctionInfo* function = JS_TRY(prepared(rt, "ClearFunctionFeedback", arguments[0]));
  if (!function->feedback) return Value::undefined();
  ask(rt, TieringRequest::Deoptimize, function);
  FeedbackVector* feedback = function->feedback.get();
  if (middle_tier(rt)) middle_tier(rt)->retire(feedback);
  for (Slot& word : std::span(feedback->words(), function->bytecode->feedback_word_count)) word.init(Value::smi(0));
  return Value::undefined();
}

Value intrinsic_OptimizeFunctionOnNextCall(Runtime& rt, Arguments arguments) {
  return ask(rt, "OptimizeFunctionOnNextCall", TieringRequest::OptimizeOnNextCall, arguments[0]);
}

// The fast back end plays Maglev's part. Its code comes from the same optimizer, so it counts as TurboFan's too.
Value intrinsic_OptimizeMaglevOnNextCall(Runtime& rt, Arguments arguments) {
  return ask(rt, "OptimizeMaglevOnNextCall", TieringRequest::OptimizeQuicklyOnNextCall, arguments[0]);
}

Value intrinsic_ActiveTierIsMaglev(Runtime& rt, Arguments arguments) {
  const JSFunction* function = JS_TRY(expect_function(rt, "ActiveTierIsMaglev", arguments[0]));
  return Value::boolean(status_of(rt, function->info.get()).is_below_top_tier);
}

Value intrinsic_DisassembleFunction(Runtime& rt, Arguments arguments) {
  const JSFunction* function = JS_TRY(expect_function(rt, "DisassembleFunction", arguments[0]));
  const std::string code = rt.tiering ? rt.tiering->disassembly(function->info.get()) : "";
  fmt::print("{}", code.empty() ? "it has no optimized code\n" : code);
  return Value::undefined();
}

Value intrinsic_CompileBaseline(Runtime& rt, Arguments arguments) {
  FunctionInfo* function = JS_TRY(prepared(rt, "CompileBaseline", arguments[0]));
  if (middle_tier(rt) && function->bytecode) {
    function->feedback->warmup.value = -1;
    middle_tier(rt)->entry_for(function);
  }
  return arguments[0];
}

Value intrinsic_OptimizeOsr(Runtime& rt, Arguments) {
  const Activation caller = calling_bytecode(rt);
  return caller.is_optimized ? Value::undefined() : ask(rt, TieringRequest::OptimizeLoop, caller.function);
}

Value intrinsic_FinalizeOptimization(Runtime& rt, Arguments) {
  if (rt.tiering) rt.tiering->finish_compilations();
  return Value::undefined();
}

Value intrinsic_NeverOptimizeFunction(Runtime& rt, Arguments arguments) {
  return ask(rt, "NeverOptimizeFunction", TieringRequest::NeverOptimize, arguments[0]);
}

Value intrinsic_DeoptimizeFunction(Runtime& rt, Arguments arguments) {
  return ask(rt, TieringRequest::Deoptimize,
             JS_TRY(expect_function(rt, "DeoptimizeFunction", arguments[0]))->info.get());
}

// Its caller may be inlined, and then it is the code around that which must go.
Value intrinsic_DeoptimizeNow(Runtime& rt, Arguments) {
  FunctionInfo* compiled = nullptr;
  visit_stack(rt, [&](const Activation& active) {
    if (!active.is_inlined) compiled = active.function;
    return active.is_inlined;
  });
  return ask(rt, TieringRequest::Deoptimize, compiled);
}

Value intrinsic_ActiveTierIsTurbofan(Runtime& rt, Arguments arguments) {
  const JSFunction* function = JS_TRY(expect_function(rt, "ActiveTierIsTurbofan", arguments[0]));
  return Value::boolean(status_of(rt, function->info.get()).is_optimized);
}

Value intrinsic_ActiveTierIsSparkplug(Runtime& rt, Arguments arguments) {
  const FunctionInfo* function = JS_TRY(expect_function(rt, "ActiveTierIsSparkplug", arguments[0]))->info.get();
  return Value::boolean(has_baseline_code(function) && !status_of(rt, function).is_optimized);
}

Value intrinsic_ActiveTierIsIgnition(Runtime& rt, Arguments arguments) {
  const FunctionInfo* function = JS_TRY(expect_function(rt, "ActiveTierIsIgnition", arguments[0]))->info.get();
  return Value::boolean(function->bytecode && !has_baseline_code(function) && !status_of(rt, function).is_optimized);
}

Value intrinsic_IsBeingInterpreted(Runtime& rt, Arguments) {
  const Activation caller = calling_bytecode(rt);
  return Value::boolean(!caller.is_optimized && !runs_baseline_code(rt, caller.function));
}

Value intrinsic_GetOptimizationStatus(Runtime& rt, Arguments arguments) {
  const int32_t engine_bits = rt.flags.opt ? 0 : kNeverOptimizes;
  if (arguments[0].is_undefined()) return Value::smi(engine_bits);
  const FunctionInfo* function = JS_TRY(expect_function(rt, "GetOptimizationStatus", arguments[0]))->info.get();
  const TieringStatus status = status_of(rt, function);
  const int32_t tier_bits = status.is_optimized
                                ? kIsOptimized | kIsTurbofanned | (status.is_below_top_tier ? kIsMaglevved : 0)
                            : has_baseline_code(function) ? kIsBaseline
                            : function->bytecode          ? kIsInterpreted
                            : function->code              ? kIsLazy
                                                          : 0;
  return Value::smi(engine_bits | kIsFunction | tier_bits | (status.is_marked ? kIsMarked : 0) |
                    (status.is_compiling ? kIsCompiling : 0) | top_frame_bits(rt, function));
}

}  // namespace seafan
