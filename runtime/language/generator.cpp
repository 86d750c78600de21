// Generators and async functions.
#include "frontend/bytecode/function_template.h"
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/language/suspendable.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

struct JSGenerator : JSSuspendable {
  static constexpr CellKind kKind = CellKind::Generator;
};

struct AsyncFunctionState : JSSuspendable {
  static constexpr CellKind kKind = CellKind::AsyncFunctionState;

  Ref<JSPromise> promise;
};

template <ResumeMode mode>
Value resume_generator(Runtime& rt, const NativeCall& call) {
  auto* generator = JS_TRY(receiver_as<JSGenerator>(rt, call));
  int32_t& state = generator->state.value;
  if (state == layout::kGeneratorRunning) return throw_type_error(rt, "Generator is already running");
  if (state == kSuspendedAtStart && mode != ResumeMode::Next) state = kFinished;
  if (state == kFinished) {
    if (mode == ResumeMode::Throw) return throw_value(rt, call[0]);
    return make_iterator_result(rt, mode == ResumeMode::Return ? call[0] : Value::undefined(), true);
  }
  // What it yields is a result object already.
  const Value result = JS_TRY(resume(rt, generator, mode, call[0]));
  return state == kFinished ? make_iterator_result(rt, result, true) : result;
}

}  // namespace

// (the running generator function)
Value intrinsic_CreateGenerator(Runtime& rt, Arguments arguments) {
  auto* function = arguments[0].as<JSFunction>();
  if (function->info->code->kind == FunctionKind::AsyncGenerator) {
    return make_async_generator(rt, JS_TRY(prototype_from_constructor(rt, function, Builtin::AsyncGenerator)),
                                function);
  }
  return make_suspendable<JSGenerator>(rt, JS_TRY(prototype_from_constructor(rt, function, Builtin::Generator)),
                                       function);
}

// (the running async function)
Value intrinsic_AsyncFunctionEnter(Runtime& rt, Arguments arguments) {
  JSPromise* promise = JSPromise::make(rt);
  auto* frame = make_suspendable<AsyncFunctionState>(rt, rt.prototype(Builtin::Object), arguments[0].as<JSFunction>());
  frame->promise.set(frame, promise);
  return frame;
}

// These three take (value, frame) and give what the function returns: its promise.
Value intrinsic_AsyncFunctionResolve(Runtime& rt, Arguments arguments) {
  JSPromise* promise = arguments[1].as<AsyncFunctionState>()->promise.get();
  promise->resolve(rt, arguments[0]);
  return promise;
}

Value intrinsic_AsyncFunctionReject(Runtime& rt, Arguments arguments) {
  JSPromise* promise = arguments[1].as<AsyncFunctionState>()->promise.get();
  promise->reject(rt, arguments[0]);
  return promise;
}

Value intrinsic_Await(Runtime& rt, Arguments arguments) {
  auto* frame = arguments[1].as<JSSuspendable>();
  JS_TRY(await(rt, frame, arguments[0]));
  if (frame->is<AsyncFunctionState>()) return static_cast<AsyncFunctionState*>(frame)->promise.get();
  note_await(frame);
  return Value::undefined();
}

void continue_async_function(Runtime& rt, JSSuspendable* frame, ResumeMode mode, Value input) {
  // The function catches all that its body throws, but entering it may overflow the stack.
  if (resume(rt, frame, mode, input).is_exception()) {
    static_cast<AsyncFunctionState*>(frame)->promise->reject(rt, rt.take_exception());
  }
}

JSPromise* promise_of_async_function(JSSuspendable* frame) {
  return static_cast<AsyncFunctionState*>(frame)->promise.get();
}

void install_generator(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::Generator)
      .methods({{"next", 1, resume_generator<ResumeMode::Next>},
                {"return", 1, resume_generator<ResumeMode::Return>},
                {"throw", 1, resume_generator<ResumeMode::Throw>}})
      .to_string_tag("Generator");
}

}  // namespace seafan
