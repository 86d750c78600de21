// Object.prototype, with the legacy accessors.
#include "runtime/builtins/object/descriptors.h"
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/objects/string_builder.h"

namespace seafan {
namespace {

Value has_own_property(Runtime& rt, const NativeCall& call) {
  const PropertyKey key = JS_TRY(to_property_key(rt, call[0]));
  return Value::boolean(JS_TRY(has_without_site(rt, JS_TRY(to_object(rt, call.receiver)), key, LookIn::Own)));
}

// A chain of proxies can be endless.
Maybe<JSObject*> next_in_chain(Runtime& rt, JSObject* object, uint32_t& proxy_count) {
  constexpr uint32_t kMaxProxies = 100000;
  if (object->is<JSProxy>() && ++proxy_count > kMaxProxies) return throw_stack_overflow(rt);
  return object->get_prototype_of(rt);
}

Value is_prototype_of(Runtime& rt, const NativeCall& call) {
  auto* object = call[0].try_as<JSObject>();
  if (!object) return Value::boolean(false);
  const JSObject* wanted = JS_TRY(to_object(rt, call.receiver));
  uint32_t proxy_count = 0;
  do {
    object = JS_TRY(next_in_chain(rt, object, proxy_count));
  } while (object && object != wanted);
  return Value::boolean(object);
}

Value property_is_enumerable(Runtime& rt, const NativeCall& call) {
  const PropertyKey key = JS_TRY(to_property_key(rt, call[0]));
  const auto property = JS_TRY(JS_TRY(to_object(rt, call.receiver))->get_own_property(rt, key));
  return Value::boolean(property && *property->enumerable);
}

Value to_locale_string(Runtime& rt, const NativeCall& call) { return invoke(rt, call.receiver, rt.name<"toString">()); }

Value value_of(Runtime& rt, const NativeCall& call) { return JS_TRY(to_object(rt, call.receiver)); }

String* default_description(Runtime& rt, Value value) {
  if (const auto* wrapper = value.try_as<JSPrimitiveWrapper>()) value = wrapper->primitive;
  if (value.is_callable()) return rt.string<"[object Function]">();
  if (value.is_boolean()) return rt.string<"[object Boolean]">();
  if (value.is_number()) return rt.string<"[object Number]">();
  switch (value.as_cell()->kind) {
    case CellKind::String: return rt.string<"[object String]">();
    case CellKind::Arguments:
    case CellKind::MappedArguments: return rt.string<"[object Arguments]">();
    case CellKind::Error: return rt.string<"[object Error]">();
    case CellKind::Date: return rt.string<"[object Date]">();
    case CellKind::RegExp: return rt.string<"[object RegExp]">();
    default: return rt.string<"[object Object]">();
  }
}

Value get_proto(Runtime& rt, const NativeCall& call) {
  return object_or_null(JS_TRY(JS_TRY(to_object(rt, call.receiver))->get_prototype_of(rt)));
}

Value set_proto(Runtime& rt, const NativeCall& call) {
  if (call.receiver.is_nullish()) {
    return throw_type_error(rt, "set Object.prototype.__proto__ called on null or undefined");
  }
  if (call.receiver.is_object() && (call[0].is_object() || call[0].is_null())) {
    JS_TRY(call.receiver.as<JSObject>()->set_prototype_of(rt, call[0].try_as<JSObject>(), OnRefusal::Throw));
  }
  return Value::undefined();
}

using AccessorHalf = Value PropertyDescriptor::*;

template <AccessorHalf half>
Value define_accessor(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(to_object(rt, call.receiver));
  if (!call[1].is_callable()) return throw_type_error(rt, "{}: Expecting function", call.callee->info->builtin_name);
  PropertyDescriptor descriptor{.enumerable = true, .configurable = true};
  descriptor.*half = call[1];
  JS_TRY(object->define_own_property(rt, JS_TRY(to_property_key(rt, call[0])), descriptor, OnRefusal::Throw));
  return Value::undefined();
}

template <AccessorHalf half>
Value lookup_accessor(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(to_object(rt, call.receiver));
  const PropertyKey key = JS_TRY(to_property_key(rt, call[0]));
  for (uint32_t proxy_count = 0; object;) {
    const auto property = JS_TRY(object->get_own_property(rt, key));
    if (property) return property->is_accessor() ? *property.*half : Value::undefined();
    object = JS_TRY(next_in_chain(rt, object, proxy_count));
  }
  return Value::undefined();
}

}  // namespace

Value object_to_string(Runtime& rt, const NativeCall& call) {
  if (call.receiver.is_undefined()) return rt.string<"[object Undefined]">();
  if (call.receiver.is_null()) return rt.string<"[object Null]">();
  JSObject* object = JS_TRY(to_object(rt, call.receiver));
  const bool is_an_array = JS_TRY(is_array(rt, object));
  const Value tag = JS_TRY(get_property(rt, object, rt.symbol(WellKnown::toStringTag)));
  if (!tag.is_string()) return is_an_array ? rt.string<"[object Array]">() : default_description(rt, object);
  StringBuilder text(rt);
  text.append("[object ");
  text.append(tag.as<String>());
  text.append(u']');
  return JS_TRY(text.finish());
}

void install_object_prototype(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::Object)
      .methods({
          {"__defineGetter__", 2, define_accessor<&PropertyDescriptor::getter>},
          {"__defineSetter__", 2, define_accessor<&PropertyDescriptor::setter>},
          {"hasOwnProperty", 1, has_own_property},
          {"__lookupGetter__", 1, lookup_accessor<&PropertyDescriptor::getter>},
          {"__lookupSetter__", 1, lookup_accessor<&PropertyDescriptor::setter>},
          {"isPrototypeOf", 1, is_prototype_of},
          {"propertyIsEnumerable", 1, property_is_enumerable},
          {"toString", 0, object_to_string},
          {"valueOf", 0, value_of},
          {"toLocaleString", 0, to_locale_string},
      })
      .accessors({{"__proto__", get_proto, set_proto}});
}

}  // namespace seafan
