// Calls, construction and the helpers around them.
#include "runtime/operations/calls.h"

#include "frontend/bytecode/call_site_text.h"
#include "runtime/objects/array.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/properties.h"
#include "runtime/operations/stack_trace.h"

namespace seafan {
namespace {

// As the source spells it, if bytecode is making the call.
std::string callee_name(Runtime& rt, Value callee) {
  const Activation caller = calling_bytecode(rt);
  std::string text = caller.function ? callee_text(*caller.function->bytecode, caller.bytecode_offset) : "";
  if (!text.empty()) return text;
  return callee.is_string() ? '"' + describe(rt, callee) + '"' : describe(rt, callee);
}

}  // namespace

Value make_receiver(Runtime& rt, Value new_target) {
  if (new_target.has_kind(CellKind::Function)) {
    auto* function = new_target.as<JSFunction>();
    if (function->info->constructor_kind != ConstructorKind::Native) return function->make_instance(rt);
  }
  return JSObject::make_with_prototype(rt, JS_TRY(prototype_from_constructor(rt, new_target, Builtin::Object)));
}

Thrown throw_not_callable(Runtime& rt, Value callee) {
  return throw_type_error(rt, "{} is not a function", callee_name(rt, callee));
}

Value construct(Runtime& rt, Value constructor, Arguments arguments, Value new_target) {
  if (!is_constructor(constructor)) [[unlikely]]
    return throw_type_error(rt, "{} is not a constructor", callee_name(rt, constructor));
  auto* function = constructor.as<JSFunction>();
  const auto enter = [&](Value receiver) {
    return function->info->entry(rt, function, receiver, new_target, arguments.size(), arguments.begin());
  };
  const ConstructorKind kind = function->info->constructor_kind;
  if (kind != ConstructorKind::Base)
    return enter(kind == ConstructorKind::Derived ? Value::hole() : Value::undefined());
  const Value receiver = JS_TRY(make_receiver(rt, new_target));
  const Value result = enter(receiver);
  return result.is_object() || result.is_exception() ? result : receiver;
}

Value get_method(Runtime& rt, Value base, PropertyKey key) {
  const Value method = JS_TRY(get_property(rt, base, key));
  if (method.is_nullish()) return Value::undefined();
  return method.is_callable() ? method : throw_type_error(rt, "{} is not a function", describe(rt, method));
}

Value invoke(Runtime& rt, Value base, PropertyKey key, Arguments arguments) {
  return call(rt, JS_TRY(get_property(rt, base, key)), base, arguments);
}

Maybe<JSObject*> prototype_from_constructor(Runtime& rt, Value new_target, Builtin fallback) {
  if (!new_target.is_object() || new_target == rt.constructor(fallback)) return rt.prototype(fallback);
  const Value prototype = JS_TRY(get_property(rt, new_target, rt.name<"prototype">()));
  if (prototype.is_object()) return prototype.as<JSObject>();
  // The fallback belongs to the constructor's realm, which a revoked proxy no longer knows.
  for (JSObject* link = new_target.as<JSObject>(); link->is<JSProxy>() || link->is<JSBoundFunction>();) {
    link = link->is<JSProxy>() ? static_cast<JSProxy*>(link)->target.get_or_null()
                               : static_cast<JSBoundFunction*>(link)->target.get();
    if (!link) return throw_type_error(rt, "Cannot perform 'getPrototypeOf' on a proxy that has been revoked");
  }
  return rt.prototype(fallback);
}

Value species_constructor(Runtime& rt, JSObject* object, Builtin fallback) {
  const Value constructor = JS_TRY(get_property(rt, object, rt.name<"constructor">()));
  if (constructor.is_undefined()) return rt.constructor(fallback);
  if (!constructor.is_object()) return throw_type_error(rt, "The .constructor property is not an object");
  const Value species = JS_TRY(get_property(rt, constructor, rt.symbol(WellKnown::species)));
  if (species.is_nullish()) return rt.constructor(fallback);
  if (is_constructor(species)) return species;
  return throw_type_error(rt, "object.constructor[Symbol.species] is not a constructor");
}

Maybe<uint64_t> length_of_array_like(Runtime& rt, JSObject* object) {
  if (object->is<JSArray>()) return static_cast<JSArray*>(object)->length();
  return to_length(rt, JS_TRY(get_property(rt, object, rt.name<"length">())));
}

Status append_array_like(Runtime& rt, Value array_like, ValueVector& list) {
  if (!array_like.is_object()) return throw_type_error(rt, "CreateListFromArrayLike called on non-object");
  auto* object = array_like.as<JSObject>();
  const uint64_t length = JS_TRY(length_of_array_like(rt, object));
  if (length > kMaxArguments) return throw_stack_overflow(rt);
  const size_t first = list.size();
  list.resize(first + length, Value::undefined());
  for (uint32_t i = 0; i < length; ++i) list[first + i] = JS_TRY(get_element(rt, object, i));
  return Done{};
}

Maybe<bool> is_array(Runtime& rt, Value value) {
  while (const auto* proxy = value.try_as<JSProxy>()) {
    if (!proxy->target) return throw_type_error(rt, "Cannot perform 'IsArray' on a proxy that has been revoked");
    value = proxy->target.get();
  }
  return value.is<JSArray>();
}

}  // namespace seafan
