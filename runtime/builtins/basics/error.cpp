// Error and its subclasses.
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/sites.h"
#include "runtime/operations/stack_trace.h"

namespace seafan {
namespace {

constexpr int kDefaultStackTraceLimit = 10;

Maybe<JSObject*> make_without_stack(Runtime& rt, const NativeCall& call, Builtin type, Value message, Value options) {
  auto* error =
      JSObject::make<JSObject>(rt, JS_TRY(prototype_from_constructor(rt, call.new_target, type)), CellKind::Error);
  if (!message.is_undefined()) error->put(rt, rt.name<"message">(), JS_TRY(to_string(rt, message)), kMethodAttributes);
  const PropertyKey cause = rt.name<"cause">();
  if (options.is_object() && JS_TRY(options.as<JSObject>()->has_property(rt, cause))) {
    error->put(rt, cause, JS_TRY(options.as<JSObject>()->get(rt, cause)), kMethodAttributes);
  }
  return error;
}

JSObject* with_stack(Runtime& rt, const NativeCall& call, JSObject* error) {
  capture_stack_trace(rt, error, call.new_target.is_undefined() ? call.callee : call.new_target);
  return error;
}

template <Builtin type>
Value error_constructor(Runtime& rt, const NativeCall& call) {
  return with_stack(rt, call, JS_TRY(make_without_stack(rt, call, type, call[0], call[1])));
}

Value aggregate_error_constructor(Runtime& rt, const NativeCall& call) {
  JSObject* error =
      with_stack(rt, call, JS_TRY(make_without_stack(rt, call, Builtin::AggregateError, call[1], call[2])));
  error->put(rt, rt.name<"errors">(), JS_TRY(create_array_from_iterable(rt, call[0])), kMethodAttributes);
  return error;
}

Value suppressed_error_constructor(Runtime& rt, const NativeCall& call) {
  JSObject* error = JS_TRY(make_without_stack(rt, call, Builtin::SuppressedError, call[2], Value::undefined()));
  error->put(rt, rt.name<"error">(), call[0], kMethodAttributes);
  error->put(rt, rt.name<"suppressed">(), call[1], kMethodAttributes);
  return with_stack(rt, call, error);
}

Value error_prototype_to_string(Runtime& rt, const NativeCall& call) {
  return JS_TRY(error_to_string(rt, JS_TRY(receiver_as<JSObject>(rt, call))));
}

Value error_capture_stack_trace(Runtime& rt, const NativeCall& call) {
  auto* object = call[0].try_as<JSObject>();
  if (!object || is_exotic_kind(object->kind))
    return throw_type_error(rt, "Invalid argument {}", describe(rt, call[0]));
  // Fails as V8 does on a frozen object.
  JS_TRY(object->define_own_property(
      rt, rt.name<"stack">(), PropertyDescriptor::data(Value::undefined(), kMethodAttributes), OnRefusal::Throw));
  capture_stack_trace(rt, object, call[1].is_callable() ? call[1] : call.callee);
  return Value::undefined();
}

Value is_error(Runtime&, const NativeCall& call) { return Value::boolean(call[0].has_kind(CellKind::Error)); }

Installer install_class(Runtime& rt, Builtin type, uint32_t length, NativeFunction constructor) {
  Installer installer = Installer::for_constructor(rt, type, length, constructor);
  Installer::for_prototype(rt, type)
      .value("name", rt.constructor(type)->info->name.get(), kMethodAttributes)
      .value("message", rt.empty_string, kMethodAttributes);
  return installer;
}

template <Builtin... types>
void install_subclasses(Runtime& rt) {
  (install_class(rt, types, 1, error_constructor<types>), ...);
}

}  // namespace

void install_errors(Runtime& rt) {
  using enum Builtin;
  install_class(rt, Error, 1, error_constructor<Error>)
      .methods(
          {{"captureStackTrace", 2, error_capture_stack_trace}, {"prepareStackTrace", 2, default_prepare_stack_trace}})
      .methods({{"isError", 1, is_error}})
      .value("stackTraceLimit", Value::smi(kDefaultStackTraceLimit), kDefaultAttributes);
  Installer::for_prototype(rt, Error).methods({{"toString", 0, error_prototype_to_string}});
  install_subclasses<EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError>(rt);
  install_class(rt, AggregateError, 2, aggregate_error_constructor);
  install_class(rt, SuppressedError, 3, suppressed_error_constructor);
}

}  // namespace seafan
