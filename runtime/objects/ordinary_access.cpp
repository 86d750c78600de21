// The ordinary operations that get, set and list properties.
#include "runtime/objects/array.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/ordinary.h"
#include "runtime/objects/upcalls.h"

namespace seafan {
namespace {

std::string_view type_text(Value value) { return kTypeofNames[static_cast<int>(type_of(value))]; }

Maybe<bool> refuse_read_only(Runtime& rt, OnRefusal refusal, PropertyKey key, Value receiver) {
  return refuse(rt, refusal, [&] {
    return fmt::format("Cannot assign to read only property '{}' of {} '{}'", key.describe(), type_text(receiver),
                       describe(rt, receiver));
  });
}

Maybe<bool> refuse_addition(Runtime& rt, OnRefusal refusal, PropertyKey key, JSObject* object) {
  return refuse(rt, refusal, "Cannot add property {0}, object is not extensible", key, object);
}

// For a writable data property.
Maybe<bool> overwrite(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property, Value value,
                      OnRefusal refusal) {
  if (property.kind != PropertyKind::Computed || !object->is<JSArray>()) {
    write_own(rt, object, key, property, value);
    return true;
  }
  if (value.is_smi() && value.as_smi() >= 0 && static_cast<JSArray*>(object)->set_length(rt, value.as_smi()))
    return true;
  return ordinary::define_own_property(rt, object, key, {.value = value}, refusal);
}

}  // namespace

Maybe<bool> refuse(Runtime& rt, OnRefusal refusal, const char* message, PropertyKey key, Value object) {
  if (refusal == OnRefusal::ReturnFalse) return false;
  return throw_type_error(rt, message, key.describe(), describe(rt, object));
}

namespace ordinary {

Value get(Runtime& rt, JSObject* object, PropertyKey key, Value receiver) {
  for (JSObject* holder = object;;) {
    if (const OwnProperty property = find_own(rt, holder, key)) {
      const Value value = read_own(rt, holder, key, property);
      if (property.kind != PropertyKind::Accessor) return value;
      const Value getter = value.as<AccessorPair>()->getter;
      return getter.is_undefined() ? getter : call(rt, getter, receiver);
    }
    holder = holder->shape()->prototype();
    if (!holder || key.is_private()) return Value::undefined();
    if (is_exotic_kind(holder->kind)) {
      JS_TRY(check_stack(rt));
      return holder->get(rt, key, receiver);
    }
  }
}

Maybe<bool> set(Runtime& rt, JSObject* object, PropertyKey key, Value value, Value receiver, OnRefusal refusal,
                StoreOrigin origin) {
  for (JSObject* holder = object;;) {
    if (const OwnProperty property = find_own(rt, holder, key)) {
      if (property.kind == PropertyKind::Accessor || !(property.attributes & kWritable))
        return set_with_descriptor(rt, *get_own_property(rt, holder, key), key, value, receiver, refusal);
      if (receiver == Value(holder)) return overwrite(rt, holder, key, property, value, refusal);
      break;
    }
    holder = holder->shape()->prototype();
    if (!holder || key.is_private()) break;
    if (is_exotic_kind(holder->kind)) {
      JS_TRY(check_stack(rt));
      return holder->set(rt, key, value, receiver, refusal);
    }
  }
  if (receiver != Value(object))
    return set_with_descriptor(rt, PropertyDescriptor::data(value), key, value, receiver, refusal);
  if (!object->shape()->is_extensible() && !key.is_private()) return refuse_addition(rt, refusal, key, object);
  if (is_past_read_only_length(object, key)) return refuse_read_only(rt, refusal, rt.name<"length">(), object);
  add_own(rt, object, key, {value}, origin);
  return true;
}

Maybe<bool> set_with_descriptor(Runtime& rt, const PropertyDescriptor& found, PropertyKey key, Value value,
                                Value receiver, OnRefusal refusal) {
  if (found.is_accessor()) {
    if (found.setter.is_undefined())
      return refuse(rt, refusal, "Cannot set property {0} of {1} which has only a getter", key, receiver);
    JS_TRY(call(rt, found.setter, receiver, {value}));
    return true;
  }
  if (!*found.writable) return refuse_read_only(rt, refusal, key, receiver);
  auto* target = receiver.try_as<JSObject>();
  if (!target) {
    return refuse(rt, refusal, [&] {
      const std::string text = receiver.is_string() ? receiver.as<String>()->to_utf8() : describe(rt, receiver);
      return fmt::format("Cannot create property '{}' on {} '{}'", key.describe(), type_text(receiver), text);
    });
  }
  const OptionalDescriptor existing = JS_TRY(target->get_own_property(rt, key));
  if (!existing) return target->create_data_property(rt, key, value, refusal);
  if (existing->is_accessor()) return refuse(rt, refusal, kCannotRedefine, key, receiver);
  if (!*existing->writable) return refuse_read_only(rt, refusal, key, receiver);
  return target->define_own_property(rt, key, {.value = value}, refusal);
}

void own_keys(JSObject* object, KeyVector& keys) {
  for_each_element(object, [&](uint32_t index, Attributes) { keys.push_back(PropertyKey::index(index)); });
  bool has_symbols = false;
  for_each_named(object, [&](PropertyKey name, Attributes) {
    if (!name.is_symbol()) return keys.push_back(name);
    has_symbols = true;
  });
  if (!has_symbols) return;
  for_each_named(object, [&](PropertyKey name, Attributes) {
    if (name.is_symbol() && !name.is_private()) keys.push_back(name);
  });
}

}  // namespace ordinary
}  // namespace seafan
