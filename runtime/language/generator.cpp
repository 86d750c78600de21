// Generators and async functions.
#include "runtime/language/generator.h"

#include "frontend/bytecode/function_template.h"
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/language/suspendable.h"
#include "runtime/objects/function_prototype.h"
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

static_assert(offsetof(JSSuspendable, function) == layout::kGeneratorFunction);
static_assert(offsetof(AsyncFunctionState, promise) == layout::kAsyncFunctionPromise);
static_assert(static_cast<int32_t>(ResumeMode::Next) == layout::kResumedByNext);

Thrown throw_already_running(Runtime& rt) { return throw_type_error(rt, "Generator is already running"); }

// `return` and `throw`. builtins/iterator/generator.js has `next`.
template <ResumeMode mode>
Value interrupt_generator(Runtime& rt, const NativeCall& call) {
  auto* generator = JS_TRY(receiver_as<JSGenerator>(rt, call));
  const int32_t& state = generator->state.value;
  if (state == layout::kGeneratorRunning) return throw_already_running(rt);
  if (state == kSuspendedAtStart) finish(generator);
  if (state == kFinished) {
    if (mode == ResumeMode::Throw) return throw_value(rt, call[0]);
    return make_iterator_result(rt, call[0], true);
  }
  const Value result = JS_TRY(resume(rt, generator, mode, call[0]));
  if (generator->resume_mode.value == layout::kDelegating) return result;
  return make_iterator_result(rt, result, state == kFinished);
}

}  // namespace

Shape* generator_shape(Runtime& rt, JSFunction* function) {
  const Value prototype = read_prototype_property(rt, function);
  return Shape::root(rt, prototype.is_object() ? prototype.as<JSObject>() : rt.prototype(Builtin::Generator),
                     ObjectLayout::of<JSGenerator>(JSGenerator::kKind));
}

Shape* async_frame_shape(Runtime& rt) {
  return Shape::root(rt, rt.prototype(Builtin::Object),
                     ObjectLayout::of<AsyncFunctionState>(AsyncFunctionState::kKind));
}

// (the receiver of `next`, the value sent): whether the generator has not finished.
Value intrinsic_BeginResumption(Runtime& rt, Arguments arguments) {
  auto* generator = arguments[0].try_as<JSGenerator>();
  if (!generator) {
    return throw_type_error(rt, "Method Generator.prototype.next called on incompatible receiver {}",
                            describe(rt, arguments[0]));
  }
  if (generator->state.value == layout::kGeneratorRunning) return throw_already_running(rt);
  generator->input.set(generator, arguments[1]);
  generator->resume_mode.value = layout::kResumedByNext;
  return Value::boolean(generator->state.value != kFinished);
}

// (a generator whose function has just come back): its ResumptionOutcome.
Value intrinsic_EndResumption(Runtime&, Arguments arguments) {
  auto* generator = arguments[0].as<JSGenerator>();
  const ResumptionOutcome outcome = generator->state.value == layout::kGeneratorRunning   ? ResumptionOutcome::Finished
                                    : generator->resume_mode.value == layout::kDelegating ? ResumptionOutcome::Delegated
                                                                                          : ResumptionOutcome::Yielded;
  if (outcome == ResumptionOutcome::Finished) finish(generator);
  return Value::smi(static_cast<int32_t>(outcome));
}

// (an inner iterator's result, the generator that is about to yield it as it is): that result.
Value intrinsic_MarkDelegation(Runtime&, Arguments arguments) {
  arguments[1].as<JSGenerator>()->resume_mode.value = layout::kDelegating;
  return arguments[0];
}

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

// Optimized code calls these two, where it makes the frame itself. The second takes (value, promise).
Value intrinsic_CreatePromise(Runtime& rt, Arguments) { return JSPromise::make(rt); }

Value intrinsic_ResolvePromise(Runtime& rt, Arguments arguments) {
  arguments[1].as<JSPromise>()->resolve(rt, arguments[0]);
  return arguments[1];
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
      .self_hosted("builtins/iterator/generator.js", {{"next", 1}})
      .methods({{"return", 1, interrupt_generator<ResumeMode::Return>},
                {"throw", 1, interrupt_generator<ResumeMode::Throw>}})
      .to_string_tag("Generator");
}

}  // namespace seafan
