// Converts between property descriptors and the objects that describe them.
#include "runtime/builtins/object/descriptors.h"
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/operations/properties.h"

namespace seafan {

Maybe<PropertyDescriptor> to_descriptor(Runtime& rt, Value value) {
  auto* object = value.try_as<JSObject>();
  if (!object) return throw_type_error(rt, "Property description must be an object: {}", describe(rt, value));
  const auto field = [&](PropertyKey key) -> Value {
    const bool is_there = JS_TRY(has_without_site(rt, object, key, LookIn::Chain));
    return is_there ? load_without_site(rt, object, key, object) : Value::hole();
  };
  const auto flag = [&](PropertyKey key) -> Maybe<std::optional<bool>> {
    const Value found = JS_TRY(field(key));
    return found.is_hole() ? std::nullopt : std::optional(to_boolean(found));
  };
  const auto function = [&](PropertyKey key, const char* role) -> Value {
    const Value found = JS_TRY(field(key));
    if (found.is_hole() || found.is_undefined() || found.is_callable()) return found;
    return throw_type_error(rt, "{} must be a function: {}", role, describe(rt, found));
  };
  PropertyDescriptor descriptor;
  descriptor.enumerable = JS_TRY(flag(rt.name<"enumerable">()));
  descriptor.configurable = JS_TRY(flag(rt.name<"configurable">()));
  descriptor.value = JS_TRY(field(rt.name<"value">()));
  descriptor.writable = JS_TRY(flag(rt.name<"writable">()));
  descriptor.getter = JS_TRY(function(rt.name<"get">(), "Getter"));
  descriptor.setter = JS_TRY(function(rt.name<"set">(), "Setter"));
  if (descriptor.is_accessor() && descriptor.is_data()) {
    return throw_type_error(rt,
                            "Invalid property descriptor. Cannot both specify accessors and a value or writable "
                            "attribute");
  }
  return descriptor;
}

Value from_descriptor(Runtime& rt, const std::optional<PropertyDescriptor>& descriptor) {
  if (!descriptor) return Value::undefined();
  Value members[12];
  size_t count = 0;
  const auto field = [&](String* name, Value value) {
    if (value.is_hole()) return;
    members[count++] = name;
    members[count++] = value;
  };
  const auto flag = [&](String* name, std::optional<bool> value) {
    if (value) field(name, Value::boolean(*value));
  };
  field(rt.string<"value">(), descriptor->value);
  flag(rt.string<"writable">(), descriptor->writable);
  field(rt.string<"get">(), descriptor->getter);
  field(rt.string<"set">(), descriptor->setter);
  flag(rt.string<"enumerable">(), descriptor->enumerable);
  flag(rt.string<"configurable">(), descriptor->configurable);
  return make_record(rt, {members, count});
}

JSArray* keys_to_array(Runtime& rt, const KeyVector& keys) {
  JSArray* array = JSArray::make(rt, ElementsKind::Packed, keys.size());
  for (const PropertyKey key : keys) array->push(rt, key.to_value(rt));
  return array;
}

Maybe<JSObject*> to_prototype(Runtime& rt, Value value) {
  if (value.is_null() || value.is_object()) return value.try_as<JSObject>();
  return throw_type_error(rt, "Object prototype may only be an Object or null: {}", describe(rt, value));
}

}  // namespace seafan
