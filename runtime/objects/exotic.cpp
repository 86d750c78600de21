// The default of each exotic internal method.
#include "runtime/objects/ordinary.h"
#include "runtime/objects/upcalls.h"

namespace seafan {

Maybe<JSObject*> ExoticBehaviour::get_prototype_of(Runtime&, JSObject* object) const {
  return object->shape()->prototype();
}

Maybe<bool> ExoticBehaviour::set_prototype_of(Runtime& rt, JSObject* object, JSObject* prototype,
                                              OnRefusal refusal) const {
  return ordinary::set_prototype_of(rt, object, prototype, refusal);
}

Maybe<bool> ExoticBehaviour::is_extensible(Runtime&, JSObject* object) const {
  return object->shape()->is_extensible();
}

Maybe<bool> ExoticBehaviour::prevent_extensions(Runtime& rt, JSObject* object, OnRefusal) const {
  ordinary::restrict(rt, object, Shape::kNotExtensible);
  return true;
}

Maybe<OptionalDescriptor> ExoticBehaviour::get_own_property(Runtime& rt, JSObject* object, PropertyKey key) const {
  return ordinary::get_own_property(rt, object, key);
}

Maybe<bool> ExoticBehaviour::define_own_property(Runtime& rt, JSObject* object, PropertyKey key,
                                                 const PropertyDescriptor& descriptor, OnRefusal refusal) const {
  return ordinary::define_own_property(rt, object, key, descriptor, refusal);
}

Maybe<bool> ExoticBehaviour::has_property(Runtime& rt, JSObject* object, PropertyKey key) const {
  if (JS_TRY(get_own_property(rt, object, key))) return true;
  JS_TRY(check_stack(rt));
  JSObject* prototype = JS_TRY(get_prototype_of(rt, object));
  return prototype ? prototype->has_property(rt, key) : false;
}

Value ExoticBehaviour::get(Runtime& rt, JSObject* object, PropertyKey key, Value receiver) const {
  if (const OptionalDescriptor own = JS_TRY(get_own_property(rt, object, key))) {
    if (!own->is_accessor()) return own->value;
    return own->getter.is_undefined() ? own->getter : call(rt, own->getter, receiver);
  }
  JS_TRY(check_stack(rt));
  JSObject* prototype = JS_TRY(get_prototype_of(rt, object));
  return prototype ? prototype->get(rt, key, receiver) : Value::undefined();
}

Maybe<bool> ExoticBehaviour::set(Runtime& rt, JSObject* object, PropertyKey key, Value value, Value receiver,
                                 OnRefusal refusal) const {
  const OptionalDescriptor own = JS_TRY(get_own_property(rt, object, key));
  if (!own) {
    JS_TRY(check_stack(rt));
    if (JSObject* prototype = JS_TRY(get_prototype_of(rt, object)))
      return prototype->set(rt, key, value, receiver, refusal);
  }
  return ordinary::set_with_descriptor(rt, own.value_or(PropertyDescriptor::data(value)), key, value, receiver,
                                       refusal);
}

Maybe<bool> ExoticBehaviour::delete_property(Runtime& rt, JSObject* object, PropertyKey key, OnRefusal refusal) const {
  return ordinary::delete_property(rt, object, key, refusal);
}

Status ExoticBehaviour::own_keys(Runtime&, JSObject* object, KeyVector& keys) const {
  ordinary::own_keys(object, keys);
  return Done{};
}

Status list_indices(Runtime& rt, uint32_t count, KeyVector& keys) {
  if (count > FixedArray::kMaxLength) return throw_range_error(rt, "Invalid array length");
  for (uint32_t i = 0; i < count; ++i) keys.push_back(PropertyKey::index(i));
  return Done{};
}

}  // namespace seafan
