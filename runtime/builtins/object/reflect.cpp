// Reflect: the internal methods as functions.
#include "runtime/builtins/object/descriptors.h"
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/interpreter/sites.h"

namespace seafan {
namespace {

constexpr OnRefusal kQuietly = OnRefusal::ReturnFalse;

struct Property {
  JSObject* object;
  PropertyKey key;
};

Maybe<Property> property_argument(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(object_argument(rt, call));
  if (PropertyKey name; is_known_name(call[1], name)) return Property{object, name};
  return Property{object, JS_TRY(to_property_key(rt, call[1]))};
}

Value apply(Runtime& rt, const NativeCall& native_call) {
  if (!native_call[0].is_callable()) return throw_not_a_function(rt, native_call[0]);
  return call_with_array_like(rt, native_call[0], native_call[1], native_call[2]);
}

Value reflect_construct(Runtime& rt, const NativeCall& call) {
  const Value new_target = call.arguments.size() > 2 ? call[2] : call[0];
  for (const Value function : {call[0], new_target}) {
    if (!is_constructor(function)) return throw_type_error(rt, "{} is not a constructor", describe(rt, function));
  }
  ValueVector arguments(rt.heap);
  JS_TRY(append_array_like(rt, call[1], arguments));
  return construct(rt, call[0], arguments, new_target);
}

Value define_property(Runtime& rt, const NativeCall& call) {
  const auto [object, key] = JS_TRY(property_argument(rt, call));
  return Value::boolean(JS_TRY(object->define_own_property(rt, key, JS_TRY(to_descriptor(rt, call[2])), kQuietly)));
}

Value delete_property(Runtime& rt, const NativeCall& call) {
  const auto [object, key] = JS_TRY(property_argument(rt, call));
  return Value::boolean(JS_TRY(object->delete_property(rt, key, kQuietly)));
}

Value get(Runtime& rt, const NativeCall& call) {
  const auto [object, key] = JS_TRY(property_argument(rt, call));
  return load_without_site(rt, object, key, call.arguments.size() > 2 ? call[2] : call[0]);
}

Value get_own_property_descriptor(Runtime& rt, const NativeCall& call) {
  const auto [object, key] = JS_TRY(property_argument(rt, call));
  return from_descriptor(rt, JS_TRY(object->get_own_property(rt, key)));
}

Value get_prototype_of(Runtime& rt, const NativeCall& call) {
  return object_or_null(JS_TRY(JS_TRY(object_argument(rt, call))->get_prototype_of(rt)));
}

Value has(Runtime& rt, const NativeCall& call) {
  const auto [object, key] = JS_TRY(property_argument(rt, call));
  return Value::boolean(JS_TRY(has_without_site(rt, object, key, LookIn::Chain)));
}

Value is_extensible(Runtime& rt, const NativeCall& call) {
  return Value::boolean(JS_TRY(JS_TRY(object_argument(rt, call))->is_extensible(rt)));
}

Value own_keys(Runtime& rt, const NativeCall& call) {
  KeyVector keys(rt.heap);
  JS_TRY(JS_TRY(object_argument(rt, call))->own_keys(rt, keys));
  return keys_to_array(rt, keys);
}

Value prevent_extensions(Runtime& rt, const NativeCall& call) {
  return Value::boolean(JS_TRY(JS_TRY(object_argument(rt, call))->prevent_extensions(rt, kQuietly)));
}

Value set(Runtime& rt, const NativeCall& call) {
  const auto [object, key] = JS_TRY(property_argument(rt, call));
  return Value::boolean(JS_TRY(object->set(rt, key, call[2], call.arguments.size() > 3 ? call[3] : call[0], kQuietly)));
}

Value set_prototype_of(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(object_argument(rt, call));
  return Value::boolean(JS_TRY(object->set_prototype_of(rt, JS_TRY(to_prototype(rt, call[1])), kQuietly)));
}

}  // namespace

void install_reflect(Runtime& rt) {
  Installer::for_namespace(rt, "Reflect")
      .methods({
          {"apply", 3, apply},
          {"construct", 2, reflect_construct},
          {"defineProperty", 3, define_property},
          {"deleteProperty", 2, delete_property},
          {"get", 2, get},
          {"getOwnPropertyDescriptor", 2, get_own_property_descriptor},
          {"getPrototypeOf", 1, get_prototype_of},
          {"has", 2, has},
          {"isExtensible", 1, is_extensible},
          {"ownKeys", 1, own_keys},
          {"preventExtensions", 1, prevent_extensions},
          {"set", 3, set},
          {"setPrototypeOf", 2, set_prototype_of},
      })
      .to_string_tag("Reflect");
}

}  // namespace seafan
