// The Object constructor and its functions.
#include "runtime/builtins/object/descriptors.h"
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/operations/properties.h"

namespace seafan {
namespace {

Value object_constructor(Runtime& rt, const NativeCall& call) {
  if (!call.new_target.is_undefined() && call.new_target != Value(call.callee)) {
    return JSObject::make_with_prototype(rt, JS_TRY(prototype_from_constructor(rt, call.new_target, Builtin::Object)));
  }
  return call[0].is_nullish() ? JSObject::make(rt) : JS_TRY(to_object(rt, call[0]));
}

Value assign(Runtime& rt, const NativeCall& call) {
  JSObject* target = JS_TRY(to_object(rt, call[0]));
  for (const Value source : call.arguments.from(1)) {
    if (!source.is_nullish()) JS_TRY(copy_own_properties(rt, target, JS_TRY(to_object(rt, source)), SiteKind::Store));
  }
  return target;
}

Value define_all(Runtime& rt, JSObject* object, Value properties) {
  std::vector<std::pair<PropertyKey, PropertyDescriptor>> definitions;
  ValueVector kept_alive(rt.heap);
  JS_TRY(for_each_enumerable(
      rt, JS_TRY(to_object(rt, properties)), KeyKinds::All, [&](PropertyKey key, Value value) -> Status {
        const PropertyDescriptor descriptor = JS_TRY(to_descriptor(rt, value));
        kept_alive.insert(kept_alive.end(), {key.as_name(), descriptor.value, descriptor.getter, descriptor.setter});
        definitions.emplace_back(key, descriptor);
        return Done{};
      }));
  for (const auto& [key, descriptor] : definitions) {
    JS_TRY(object->define_own_property(rt, key, descriptor, OnRefusal::Throw));
  }
  return object;
}

Value create(Runtime& rt, const NativeCall& call) {
  JSObject* object = JSObject::make_with_prototype(rt, JS_TRY(to_prototype(rt, call[0])));
  return call[1].is_undefined() ? object : define_all(rt, object, call[1]);
}

Value define_properties(Runtime& rt, const NativeCall& call) {
  return define_all(rt, JS_TRY(object_argument(rt, call)), call[1]);
}

Value define_property(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(object_argument(rt, call));
  const PropertyKey key = JS_TRY(to_property_key(rt, call[1]));
  JS_TRY(object->define_own_property(rt, key, JS_TRY(to_descriptor(rt, call[2])), OnRefusal::Throw));
  return object;
}

Value keys(Runtime& rt, const NativeCall& call) {
  const FixedArray* names = JS_TRY(JS_TRY(to_object(rt, call[0]))->enumerable_own_names(rt));
  return JSArray::from_values(rt, {names->values(), names->length()}, ElementsKind::Packed);
}

template <bool with_keys>
Value values_or_entries(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(to_object(rt, call[0]));
  JSArray* result =
      JSArray::make(rt, with_keys ? ElementsKind::Packed : ElementsKind::PackedSmi, object->shape()->property_count());
  JS_TRY(for_each_enumerable(rt, object, KeyKinds::Strings, [&](PropertyKey key, Value value) -> Status {
    result->push(rt, with_keys ? JSArray::pair(rt, key.to_value(rt), value) : value);
    return Done{};
  }));
  return result;
}

Value from_entries(Runtime& rt, const NativeCall& call) {
  JSObject* result = JSObject::make(rt);
  JS_TRY(iterate_entries(rt, call[0], [&](Value key, Value value) -> Status {
    return store_without_site(rt, result, JS_TRY(to_property_key(rt, key)), value, SiteKind::Define);
  }));
  return result;
}

template <IntegrityLevel level>
Value set_integrity(Runtime& rt, const NativeCall& call) {
  if (!call[0].is_object() || JS_TRY(call[0].as<JSObject>()->set_integrity_level(rt, level))) return call[0];
  return throw_type_error(rt, "Cannot {}", level == IntegrityLevel::Frozen ? "freeze" : "seal");
}

template <IntegrityLevel level>
Value test_integrity(Runtime& rt, const NativeCall& call) {
  return Value::boolean(!call[0].is_object() || JS_TRY(call[0].as<JSObject>()->test_integrity_level(rt, level)));
}

Value get_own_property_descriptor(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(to_object(rt, call[0]));
  return from_descriptor(rt, JS_TRY(object->get_own_property(rt, JS_TRY(to_property_key(rt, call[1])))));
}

Value get_own_property_descriptors(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(to_object(rt, call[0]));
  KeyVector keys(rt.heap);
  JS_TRY(object->own_keys(rt, keys));
  JSObject* result = JSObject::make(rt);
  for (const PropertyKey key : keys) {
    const auto property = JS_TRY(object->get_own_property(rt, key));
    if (property) JS_TRY(result->create_data_property(rt, key, from_descriptor(rt, property)));
  }
  return result;
}

template <KeyKinds wanted>
Value get_own_keys(Runtime& rt, const NativeCall& call) {
  KeyVector keys(rt.heap);
  JS_TRY(collect_keys(rt, JS_TRY(to_object(rt, call[0])), wanted, keys));
  return keys_to_array(rt, keys);
}

Value get_prototype_of(Runtime& rt, const NativeCall& call) {
  return object_or_null(JS_TRY(JS_TRY(to_object(rt, call[0]))->get_prototype_of(rt)));
}

Value set_prototype_of(Runtime& rt, const NativeCall& call) {
  if (call[0].is_nullish()) return throw_type_error(rt, "Object.setPrototypeOf called on null or undefined");
  JSObject* prototype = JS_TRY(to_prototype(rt, call[1]));
  if (auto* object = call[0].try_as<JSObject>()) JS_TRY(object->set_prototype_of(rt, prototype, OnRefusal::Throw));
  return call[0];
}

Value has_own(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(to_object(rt, call[0]));
  return Value::boolean(JS_TRY(has_without_site(rt, object, JS_TRY(to_property_key(rt, call[1])), LookIn::Own)));
}

Value is(Runtime& rt, const NativeCall& call) { return Value::boolean(same_value(rt, call[0], call[1])); }

Value is_extensible(Runtime& rt, const NativeCall& call) {
  return Value::boolean(call[0].is_object() && JS_TRY(call[0].as<JSObject>()->is_extensible(rt)));
}

Value prevent_extensions(Runtime& rt, const NativeCall& call) {
  if (auto* object = call[0].try_as<JSObject>()) JS_TRY(object->prevent_extensions(rt, OnRefusal::Throw));
  return call[0];
}

}  // namespace

void install_object(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::Object, 1, object_constructor)
      .methods({
          {"assign", 2, assign},
          {"create", 2, create},
          {"defineProperties", 2, define_properties},
          {"defineProperty", 3, define_property},
          {"entries", 1, values_or_entries<true>},
          {"freeze", 1, set_integrity<IntegrityLevel::Frozen>},
          {"fromEntries", 1, from_entries},
          {"getOwnPropertyDescriptor", 2, get_own_property_descriptor},
          {"getOwnPropertyDescriptors", 1, get_own_property_descriptors},
          {"getOwnPropertyNames", 1, get_own_keys<KeyKinds::Strings>},
          {"getOwnPropertySymbols", 1, get_own_keys<KeyKinds::Symbols>},
          {"getPrototypeOf", 1, get_prototype_of},
          {"hasOwn", 2, has_own},
          {"is", 2, is},
          {"isExtensible", 1, is_extensible},
          {"isFrozen", 1, test_integrity<IntegrityLevel::Frozen>},
          {"isSealed", 1, test_integrity<IntegrityLevel::Sealed>},
          {"keys", 1, keys},
          {"preventExtensions", 1, prevent_extensions},
          {"seal", 1, set_integrity<IntegrityLevel::Sealed>},
          {"setPrototypeOf", 2, set_prototype_of},
          {"values", 1, values_or_entries<false>},
      });
}

}  // namespace seafan
