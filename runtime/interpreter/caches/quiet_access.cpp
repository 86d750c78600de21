#include "runtime/interpreter/caches/quiet_access.h"

#include "runtime/interpreter/caches/load_handlers.h"
#include "runtime/objects/own_property.h"
#include "runtime/operations/conversions.h"

namespace seafan {
namespace {

// Learning would move an object off its deprecated shape.
Handler quiet_handler(Runtime& rt, Value start, PropertyKey name) {
  return shape_of(rt, start)->is_deprecated() ? make_load_handler(rt, start, name) : shared_handler(rt, start, name);
}

Action action_of(Handler handler) {
  return handler.is_guarded() ? Guarded::of(handler).inner.action() : handler.action();
}

// Shows the first object from `start` on that has the key, or null, unless an exotic one comes before that.
template <class Use>
Value with_holder(Runtime& rt, JSObject* start, PropertyKey key, LookIn look_in, Use use) {
  for (JSObject* holder = start; holder; holder = holder->shape()->prototype()) {
    if (is_exotic_kind(holder->kind)) return Thrown{};
    if (const OwnProperty property = find_own(rt, holder, key)) return use(holder, property);
    if (look_in == LookIn::Own || key.is_private()) break;
  }
  return use(nullptr, OwnProperty());
}

Value load_by_search(Runtime& rt, JSObject* start, PropertyKey key) {
  return with_holder(rt, start, key, LookIn::Chain, [&](JSObject* holder, const OwnProperty& property) -> Value {
    if (!holder) return key.is_private() ? Thrown{} : Value::undefined();
    return property.kind == PropertyKind::Accessor ? Thrown{} : read_own(rt, holder, key, property);
  });
}

bool is_lacked_by_dictionary(Runtime& rt, JSObject* object, PropertyKey name) {
  if (name.is_private() || named_dictionary(object)->find(name)) return false;
  JSObject* prototype = object->shape()->prototype();
  return is_lacked_by_object_prototype(rt, prototype, name) ||
         (!has_plain_dictionary(prototype) && presence(quiet_handler(rt, prototype, name), LookIn::Chain) == false);
}

Value load_element(Runtime& rt, Value receiver, uint32_t index) {
  if (auto* array = receiver.try_as<JSTypedArray>()) return array->element(rt, index);
  if (auto* string = receiver.try_as<String>(); string && index < string->length())
    return String::from_code_unit(rt, string->flatten(rt)[index]);
  JSObject* start = receiver.is_object() ? receiver.as<JSObject>() : shape_of(rt, receiver)->prototype();
  return load_by_search(rt, start, PropertyKey::index(index));
}

}  // namespace

Value load_without_effects(Runtime& rt, Value receiver, PropertyKey name) {
  if (receiver.is_nullish()) return Thrown{};
  const Handler handler = quiet_handler(rt, receiver, name);
  switch (action_of(handler)) {
    case Action::OwnAccessor:
    case Action::PrototypeAccessor: return Thrown{};
    case Action::Dictionary:
      if (is_lacked_by_dictionary(rt, receiver.as<JSObject>(), name)) return Value::undefined();
      [[fallthrough]];
    case Action::Generic: return receiver.is_object() ? load_by_search(rt, receiver.as<JSObject>(), name) : Thrown{};
    default: return run_load(rt, handler, receiver, name, receiver);
  }
}

Value load_keyed_without_effects(Runtime& rt, Value receiver, Value key) {
  if (receiver.is_nullish() || key.is_object()) return Thrown{};
  const PropertyKey property = *to_property_key(rt, key);
  return property.is_index() ? load_element(rt, receiver, property.as_index())
                             : load_without_effects(rt, receiver, property);
}

Value has_without_effects(Runtime& rt, Value object, Value key, LookIn look_in) {
  if (!object.is_object() || key.is_object()) return Thrown{};
  const PropertyKey property = *to_property_key(rt, key);
  if (!property.is_index()) {
    if (const auto known = presence(quiet_handler(rt, object, property), look_in)) return Value::boolean(*known);
  } else if (const auto* array = object.try_as<JSTypedArray>()) {
    return Value::boolean(property.as_index() < array->length.value);
  }
  return with_holder(rt, object.as<JSObject>(), property, look_in,
                     [](const JSObject* holder, const OwnProperty&) { return Value::boolean(holder); });
}

}  // namespace seafan
