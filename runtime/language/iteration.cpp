// Intrinsics for opening and closing iterators, and the adapter through which `for await` walks a synchronous one.
#include "runtime/operations/iteration.h"
#include "frontend/bytecode/call_site_text.h"
#include "runtime/builtins/array/array_iterator.h"
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/language/native_closure.h"
#include "runtime/language/suspendable.h"
#include "runtime/operations/stack_trace.h"

namespace seafan {
namespace {

// `adjective` is "iterable" or "async iterable".
Thrown throw_not_iterable(Runtime& rt, Value value, const char* adjective) {
  const Activation caller = calling_bytecode(rt);
  const std::string text = caller.function ? iterable_text(*caller.function->bytecode, caller.bytecode_offset) : "";
  return throw_type_error(rt, "{} is not {}", text.empty() ? describe(rt, value) : text, adjective);
}

Value iterator_method(Runtime& rt, Value iterable, const char* adjective) {
  const Value method =
      iterable.is_nullish() ? iterable : JS_TRY(get_property(rt, iterable, rt.symbol(WellKnown::iterator)));
  if (!method.is_callable()) return throw_not_iterable(rt, iterable, adjective);
  return method;
}

// (iterator, undefined), or (array, next index) where bytecode has walked an array without making its iterator.
JSObject* iterator_to_close(Runtime& rt, Arguments state) {
  auto* object = state[0].as<JSObject>();
  if (state[1].is_undefined()) return object;
  JSArrayIterator* iterator = JSArrayIterator::make(rt, object, IterationKind::Values);
  iterator->next_index.init(state[1]);
  return iterator;
}

struct AsyncFromSyncIterator : JSObject {
  static constexpr CellKind kKind = CellKind::AsyncFromSyncIterator;

  Ref<JSObject> iterator;
  Slot next;
};

// Captures whether the iterator is done.
Value wrap_awaited(Runtime& rt, const NativeCall& call) {
  return make_iterator_result(rt, call[0], call.callee->captured(0)->is_true());
}

// Also captures the iterator.
Value close_for_rejection(Runtime& rt, const NativeCall& call) {
  (void)throw_value(rt, call[0]);
  return close_iterator_and_rethrow(rt, call.callee->captured(1)->as<JSObject>());
}

Status forward_request(Runtime& rt, const NativeCall& request, ResumeMode mode, JSPromise* promise) {
  const auto* adapter = request.receiver.as<AsyncFromSyncIterator>();
  JSObject* iterator = adapter->iterator.get();
  Value method = adapter->next;
  if (mode != ResumeMode::Next) {
    method = JS_TRY(get_method(rt, iterator, mode == ResumeMode::Return ? rt.name<"return">() : rt.name<"throw">()));
  }
  if (method.is_undefined() && mode == ResumeMode::Return) {
    promise->resolve(rt, make_iterator_result(rt, request[0], true));
    return Done{};
  }
  if (method.is_undefined() && mode == ResumeMode::Throw) {
    JS_TRY(close_iterator(rt, iterator));
    return throw_type_error(rt, "The iterator does not provide a 'throw' method");
  }
  const Value result = JS_TRY(call(rt, method, iterator, request.arguments));
  if (!result.is_object()) return throw_type_error(rt, "Iterator result {} is not an object", describe(rt, result));
  const bool done = to_boolean(JS_TRY(get_property(rt, result, rt.name<"done">())));
  Maybe<JSPromise*> value = promise_resolve(rt, JS_TRY(get_property(rt, result, rt.name<"value">())));
  const bool closes = !done && mode != ResumeMode::Return;
  if (value.is_exception()) return closes ? close_iterator_and_rethrow(rt, iterator) : Thrown{};
  Context* shared = capture(rt, {Value::boolean(done), iterator});
  (*value)->then(rt, make_closure<wrap_awaited>(rt, shared),
                 closes ? make_closure<close_for_rejection>(rt, shared) : Value::undefined(), promise);
  return Done{};
}

template <ResumeMode mode>
Value adapt(Runtime& rt, const NativeCall& call) {
  JSPromise* promise = JSPromise::make(rt);
  if (forward_request(rt, call, mode, promise).is_exception()) promise->reject(rt, rt.take_exception());
  return promise;
}

}  // namespace

Value intrinsic_GetIteratorMethod(Runtime& rt, Arguments arguments) {
  return iterator_method(rt, arguments[0], "iterable");
}

Value intrinsic_GetAsyncIterator(Runtime& rt, Arguments arguments) {
  constexpr const char* kAdjective = "async iterable";
  const Value iterable = arguments[0];
  if (iterable.is_nullish()) return throw_not_iterable(rt, iterable, kAdjective);
  if (const Value method = JS_TRY(get_method(rt, iterable, rt.symbol(WellKnown::asyncIterator)));
      !method.is_undefined()) {
    const Value iterator = JS_TRY(call(rt, method, iterable));
    if (!iterator.is_object())
      return throw_type_error(rt, "Result of the Symbol.asyncIterator method is not an object");
    return iterator;
  }
  const IteratorRecord record =
      JS_TRY(get_iterator_from_method(rt, iterable, JS_TRY(iterator_method(rt, iterable, kAdjective))));
  auto* adapter = JSObject::make<AsyncFromSyncIterator>(rt, rt.prototype(Builtin::AsyncFromSyncIterator));
  adapter->iterator.init(record.iterator);
  adapter->next.init(record.next);
  return adapter;
}

// (iterable, count): an array of exactly that many values, for an array pattern.
Value intrinsic_TakeFromIterable(Runtime& rt, Arguments arguments) {
  const IteratorRecord record = JS_TRY(get_iterator(rt, arguments[0]));
  const int32_t count = arguments[1].as_smi();
  JSArray* values = JSArray::make(rt, ElementsKind::Packed, count);
  bool is_done = false;
  for (int32_t i = 0; i < count; ++i) {
    const Value value = is_done ? Value::hole() : JS_TRY(iterator_step(rt, record));
    is_done = value.is_hole();
    values->push(rt, is_done ? Value::undefined() : value);
  }
  if (!is_done) JS_TRY(close_iterator(rt, record.iterator));
  return values;
}

// (array literal, index of its next element, iterable): the index after what the iterable yields.
Value intrinsic_AppendIterable(Runtime& rt, Arguments arguments) {
  auto* array = arguments[0].as<JSArray>();
  if (arguments[1].as_number() != array->length()) array->set_length(rt, arguments[1].as_number());
  JS_TRY(append_iterable(rt, array, arguments[2]));
  return Value::number(rt, array->length());
}

Value intrinsic_CloseIterator(Runtime& rt, Arguments arguments) {
  JS_TRY(close_iterator(rt, iterator_to_close(rt, arguments)));
  return Value::undefined();
}

Value intrinsic_CloseIteratorQuietly(Runtime& rt, Arguments arguments) {
  if (intrinsic_CloseIterator(rt, arguments).is_exception()) rt.take_exception();
  return Value::undefined();
}

void install_async_from_sync_iterator(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::AsyncFromSyncIterator)
      .methods({{"next", 1, adapt<ResumeMode::Next>},
                {"return", 1, adapt<ResumeMode::Return>},
                {"throw", 1, adapt<ResumeMode::Throw>}});
}

}  // namespace seafan
