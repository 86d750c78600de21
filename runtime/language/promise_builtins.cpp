// The Promise constructor, its methods and its four combinators.
#include "runtime/builtins/builtin.h"
#include "runtime/language/native_closure.h"
#include "runtime/language/promise.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

Value construct_promise(Runtime& rt, const NativeCall& arguments) {
  if (arguments.new_target.is_undefined())
    return throw_type_error(rt, "Promise constructor cannot be invoked without 'new'");
  const Value executor = arguments[0];
  if (!executor.is_callable())
    return throw_type_error(rt, "Promise resolver {} is not a function", describe(rt, executor));
  JSPromise* promise = arguments.new_target == Value(arguments.callee)
                           ? JSPromise::make(rt)
                           : JSObject::make<JSPromise>(
                                 rt, JS_TRY(prototype_from_constructor(rt, arguments.new_target, Builtin::Promise)));
  const Capability* functions = Capability::for_promise(rt, promise);
  if (call(rt, executor, Value::undefined(), {functions->resolve, functions->reject}).is_exception()) {
    JS_TRY(call(rt, functions->reject, Value::undefined(), {rt.take_exception()}));
  }
  return promise;
}

Value promise_then(Runtime& rt, const NativeCall& call) {
  auto* promise = JS_TRY(receiver_as<JSPromise>(rt, call));
  const Value constructor = JS_TRY(species_constructor(rt, promise, Builtin::Promise));
  if (constructor == Value(rt.constructor(Builtin::Promise))) {
    JSPromise* derived = JSPromise::make(rt);
    promise->then(rt, call[0], call[1], derived);
    return derived;
  }
  const Capability* capability = JS_TRY(Capability::make(rt, constructor));
  promise->then(rt, call[0], call[1], capability);
  return capability->promise;
}

Value promise_catch(Runtime& rt, const NativeCall& call) {
  return invoke(rt, call.receiver, rt.name<"then">(), {Value::undefined(), call[0]});
}

template <bool throws>
Value repeat_outcome(Runtime& rt, const NativeCall& call) {
  return throws ? Value(throw_value(rt, call.callee->captured(0))) : call.callee->captured(0).get();
}

// Captures the callback and the promise constructor.
template <bool throws>
Value run_finally(Runtime& rt, const NativeCall& arguments) {
  const Value result = JS_TRY(call(rt, arguments.callee->captured(0), Value::undefined()));
  const Value promise = JS_TRY(promise_resolve(rt, arguments.callee->captured(1), result));
  return invoke(rt, promise, rt.name<"then">(),
                {make_closure<repeat_outcome<throws>, 0>(rt, capture(rt, {arguments[0]}))});
}

Value promise_finally(Runtime& rt, const NativeCall& call) {
  if (!call.receiver.is_object()) return throw_type_error(rt, "Promise.prototype.finally called on non-object");
  const Value constructor = JS_TRY(species_constructor(rt, call.receiver.as<JSObject>(), Builtin::Promise));
  if (!call[0].is_callable()) return invoke(rt, call.receiver, rt.name<"then">(), {call[0], call[0]});
  Context* shared = capture(rt, {call[0], constructor});
  return invoke(rt, call.receiver, rt.name<"then">(),
                {make_closure<run_finally<false>>(rt, shared), make_closure<run_finally<true>>(rt, shared)});
}

Value static_resolve(Runtime& rt, const NativeCall& call) {
  if (!call.receiver.is_object()) return throw_type_error(rt, "PromiseResolve called on non-object");
  return promise_resolve(rt, call.receiver, call[0]);
}

Value static_reject(Runtime& rt, const NativeCall& arguments) {
  const Capability* capability = JS_TRY(Capability::make(rt, arguments.receiver));
  JS_TRY(call(rt, capability->reject, Value::undefined(), {arguments[0]}));
  return capability->promise;
}

Value with_resolvers(Runtime& rt, const NativeCall& call) {
  const Capability* capability = JS_TRY(Capability::make(rt, call.receiver));
  JSObject* result = JSObject::make(rt);
  result->put(rt, rt.name<"promise">(), capability->promise);
  result->put(rt, rt.name<"resolve">(), capability->resolve);
  result->put(rt, rt.name<"reject">(), capability->reject);
  return result;
}

Value static_try(Runtime& rt, const NativeCall& outer) {
  const Capability* capability = JS_TRY(Capability::make(rt, outer.receiver));
  const Value result = outer[0].is_callable() ? call(rt, outer[0], Value::undefined(), outer.arguments.from(1))
                                              : throw_not_a_function(rt, outer[0]);
  JS_TRY(result.is_exception() ? call(rt, capability->reject, Value::undefined(), {rt.take_exception()})
                               : call(rt, capability->resolve, Value::undefined(), {result}));
  return capability->promise;
}

enum class Combinator : uint8_t { All, AllSettled, Any, Race };

// The outcomes that one call of a combinator has gathered.
struct Gathering : Cell {
  Ref<JSFunction> combinator;
  Ref<Capability> capability;
  Ref<JSArray> outcomes;
  SmiField<uint32_t> missing_count;  // and one more until the iterable is exhausted
};

Value aggregate_error(Runtime& rt, JSArray* errors) {
  JSObject* error = make_error(rt, Builtin::AggregateError, "All promises were rejected");
  error->put(rt, rt.name<"errors">(), errors, kMethodAttributes);
  return error;
}

JSObject* describe_outcome(Runtime& rt, bool is_error, Value value) {
  JSObject* outcome = JSObject::make(rt);
  outcome->put(rt, rt.name<"status">(), is_error ? rt.string<"rejected">() : rt.string<"fulfilled">());
  outcome->put(rt, is_error ? rt.name<"reason">() : rt.name<"value">(), value);
  return outcome;
}

// Captures the Gathering and an index, which its first call takes away.
template <Combinator combinator, bool is_error>
Value gather(Runtime& rt, const NativeCall& arguments) {
  auto* gathering = arguments.callee->captured(0)->as<Gathering>();
  const Value index = arguments.callee->captured(1);
  if (index.is_undefined()) return Value::undefined();
  arguments.callee->captured(1).init(Value::undefined());
  JSArray* outcomes = gathering->outcomes.get();
  outcomes->set_element(
      rt, index.as_smi(),
      combinator == Combinator::AllSettled ? describe_outcome(rt, is_error, arguments[0]) : arguments[0]);
  if (--gathering->missing_count.value > 0) return Value::undefined();
  if (combinator == Combinator::Any) {
    return call(rt, gathering->capability->reject, Value::undefined(), {aggregate_error(rt, outcomes)});
  }
  return call(rt, gathering->capability->resolve, Value::undefined(), {outcomes});
}

template <Combinator combinator>
Status subscribe(Runtime& rt, Gathering* gathering, Value promise) {
  using enum Combinator;
  Value on_fulfilled = gathering->capability->resolve;
  Value on_rejected = gathering->capability->reject;
  if constexpr (combinator != Race) {
    Context* shared = capture(rt, {gathering, Value::smi(gathering->outcomes->length())});
    gathering->outcomes->push(rt, Value::undefined());
    ++gathering->missing_count.value;
    if constexpr (combinator != Any) on_fulfilled = make_closure<gather<combinator, false>>(rt, shared);
    if constexpr (combinator != All) on_rejected = make_closure<gather<combinator, true>>(rt, shared);
  }
  JS_TRY(invoke(rt, promise, rt.name<"then">(), {on_fulfilled, on_rejected}));
  return Done{};
}

template <Combinator combinator>
Status start_gathering(Runtime& rt, const NativeCall& arguments, Capability* capability) {
  const Value constructor = arguments.receiver;
  const Value resolve = JS_TRY(get_property(rt, constructor, rt.name<"resolve">()));
  if (!resolve.is_callable()) return throw_type_error(rt, "Promise resolve or reject function is not callable");
  JSArray* outcomes = JSArray::make(rt, ElementsKind::Packed);
  auto* gathering = rt.heap.allocate<Gathering>(CellKind::Record);
  gathering->combinator.init(arguments.callee);
  gathering->capability.init(capability);
  gathering->outcomes.init(outcomes);
  gathering->missing_count.value = 1;
  JS_TRY(iterate(rt, arguments[0], [&](Value item) -> Status {
    return subscribe<combinator>(rt, gathering, JS_TRY(call(rt, resolve, constructor, {item})));
  }));
  if (combinator == Combinator::Race || --gathering->missing_count.value > 0) return Done{};
  if (combinator == Combinator::Any) return throw_value(rt, aggregate_error(rt, outcomes));
  JS_TRY(call(rt, capability->resolve, Value::undefined(), {outcomes}));
  return Done{};
}

template <Combinator combinator>
Value combine(Runtime& rt, const NativeCall& arguments) {
  Capability* capability = JS_TRY(Capability::make(rt, arguments.receiver));
  if (start_gathering<combinator>(rt, arguments, capability).is_exception()) {
    JS_TRY(call(rt, capability->reject, Value::undefined(), {rt.take_exception()}));
  }
  return capability->promise;
}

}  // namespace

std::optional<CombinatorInput> combinator_input_of(const Job* reaction) {
  using enum Combinator;
  const bool is_any = is_closure_of(reaction->on_rejected, gather<Any, true>);
  const Value handler = is_any ? reaction->on_rejected : reaction->on_fulfilled;
  if (!is_any && !is_closure_of(handler, gather<All, false>) && !is_closure_of(handler, gather<AllSettled, false>))
    return std::nullopt;
  const auto* gathering = handler.as<JSFunction>()->captured(0)->as<Gathering>();
  const Value index = handler.as<JSFunction>()->captured(1);
  if (!index.is_smi()) return std::nullopt;
  return CombinatorInput{gathering->combinator.get(), static_cast<uint32_t>(index.as_smi()),
                         gathering->capability->promise};
}

void install_promise(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::Promise, 1, construct_promise)
      .methods({{"all", 1, combine<Combinator::All>},
                {"allSettled", 1, combine<Combinator::AllSettled>},
                {"any", 1, combine<Combinator::Any>},
                {"resolve", 1, static_resolve},
                {"race", 1, combine<Combinator::Race>},
                {"reject", 1, static_reject},
                {"withResolvers", 0, with_resolvers},
                {"try", 1, static_try}})
      .species();
  Installer::for_prototype(rt, Builtin::Promise)
      .methods({{"then", 2, promise_then}, {"catch", 1, promise_catch}, {"finally", 1, promise_finally}})
      .to_string_tag("Promise");
}

}  // namespace seafan
