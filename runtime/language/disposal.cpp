// The intrinsics of `using` and `await using`, and the methods by which iterators are disposed of.
#include "runtime/language/disposal.h"

#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/language/native_closure.h"
#include "runtime/language/promise.h"

namespace seafan {
namespace {

Value give_undefined(Runtime&, const NativeCall&) { return Value::undefined(); }

// Stands in for a missing [Symbol.asyncDispose]. Captures [Symbol.dispose], whose result is not awaited.
Value dispose_synchronously(Runtime& rt, const NativeCall& request) {
  const Value result = call(rt, request.callee->captured(0).get(), request.receiver);
  const Value error = result.is_exception() ? rt.take_exception() : Value::undefined();
  JSPromise* promise = JSPromise::make(rt);
  result.is_exception() ? promise->reject(rt, error) : promise->resolve(rt, Value::undefined());
  return promise;
}

Value call_return(Runtime& rt, Value iterator) {
  const Value method = JS_TRY(get_method(rt, iterator, rt.name<"return">()));
  return method.is_undefined() ? Value::hole() : call(rt, method, iterator);
}

Value dispose_of_iterator(Runtime& rt, const NativeCall& call) {
  JS_TRY(call_return(rt, call.receiver));
  return Value::undefined();
}

Status settle_after_return(Runtime& rt, Value iterator, JSPromise* promise) {
  const Value result = JS_TRY(call_return(rt, iterator));
  if (result.is_hole()) {
    promise->resolve(rt, Value::undefined());
    return Done{};
  }
  JSPromise* returned = JS_TRY(promise_resolve(rt, result));
  returned->then(rt, make_closure<give_undefined>(rt, rt.global_context), Value::undefined(), promise);
  return Done{};
}

Value dispose_of_async_iterator(Runtime& rt, const NativeCall& call) {
  JSPromise* promise = JSPromise::make(rt);
  if (settle_after_return(rt, call.receiver, promise).is_exception()) promise->reject(rt, rt.take_exception());
  return promise;
}

}  // namespace

Value dispose_method_of(Runtime& rt, Value resource, bool is_async) {
  if (!resource.is_object()) return throw_type_error(rt, "An object is expected with `using` declarations");
  if (is_async) {
    const Value method = JS_TRY(get_method(rt, resource, rt.symbol(WellKnown::asyncDispose)));
    if (!method.is_undefined()) return method;
  }
  const Value method = JS_TRY(get_method(rt, resource, rt.symbol(WellKnown::dispose)));
  if (method.is_undefined()) {
    return throw_type_error(rt, "Symbol(Symbol.{}) is not a function", is_async ? "asyncDispose" : "dispose");
  }
  return is_async ? make_closure<dispose_synchronously, 0>(rt, capture(rt, {method})) : method;
}

Value combine_errors(Runtime& rt, Value error, Value earlier) {
  if (earlier.is_hole()) return error;
  JSObject* combined = make_error(rt, Builtin::SuppressedError, "An error was suppressed during disposal");
  combined->put(rt, rt.name<"error">(), error, kMethodAttributes);
  combined->put(rt, rt.name<"suppressed">(), earlier, kMethodAttributes);
  return combined;
}

// (resource, whether the declaration is `await using`)
Value intrinsic_GetDisposeMethod(Runtime& rt, Arguments arguments) {
  return dispose_method_of(rt, arguments[0], arguments[1].is_true());
}

// (the error of a disposal, the one that was on its way)
Value intrinsic_CreateSuppressedError(Runtime& rt, Arguments arguments) {
  return combine_errors(rt, arguments[0], arguments[1]);
}

void install_iterator_disposal(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::Iterator).methods({{"@@dispose", 0, dispose_of_iterator}});
  Installer::for_prototype(rt, Builtin::AsyncIterator).methods({{"@@asyncDispose", 0, dispose_of_async_iterator}});
}

}  // namespace seafan
