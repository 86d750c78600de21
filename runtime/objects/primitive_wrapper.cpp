// Wrappers of primitives. A String object shows its characters as read-only elements.
#include "runtime/objects/ordinary.h"

namespace seafan {
namespace {

String* string_of(JSObject* object) { return static_cast<JSPrimitiveWrapper*>(object)->primitive->as<String>(); }

bool is_character(JSObject* object, PropertyKey key) {
  return key.is_index() && key.as_index() < string_of(object)->length();
}

class StringWrapperBehaviour final : public ExoticBehaviour {
  Maybe<OptionalDescriptor> get_own_property(Runtime& rt, JSObject* object, PropertyKey key) const override {
    if (!is_character(object, key)) return ordinary::get_own_property(rt, object, key);
    const char16_t unit = string_of(object)->flatten(rt)[key.as_index()];
    return OptionalDescriptor(PropertyDescriptor::data(String::from_code_unit(rt, unit), kEnumerable));
  }

  Maybe<bool> define_own_property(Runtime& rt, JSObject* object, PropertyKey key, const PropertyDescriptor& descriptor,
                                  OnRefusal refusal) const override {
    if (!is_character(object, key)) return ordinary::define_own_property(rt, object, key, descriptor, refusal);
    if (is_compatible_descriptor(rt, false, descriptor, *get_own_property(rt, object, key))) return true;
    return refuse(rt, refusal, kCannotRedefine, key, object);
  }

  Maybe<bool> delete_property(Runtime& rt, JSObject* object, PropertyKey key, OnRefusal refusal) const override {
    if (is_character(object, key)) return refuse(rt, refusal, kCannotDelete, key, object);
    return ordinary::delete_property(rt, object, key, refusal);
  }

  Status own_keys(Runtime& rt, JSObject* object, KeyVector& keys) const override {
    JS_TRY(list_indices(rt, string_of(object)->length(), keys));
    return ExoticBehaviour::own_keys(rt, object, keys);
  }
};

}  // namespace

const ExoticBehaviour& string_wrapper_behaviour() {
  static constexpr StringWrapperBehaviour kBehaviour;
  return kBehaviour;
}

JSPrimitiveWrapper* JSPrimitiveWrapper::make(Runtime& rt, Value primitive, JSObject* prototype) {
  const auto* string = primitive.try_as<String>();
  const auto layout =
      ObjectLayout::of<JSPrimitiveWrapper>(string ? CellKind::StringWrapper : CellKind::PrimitiveWrapper);
  auto* wrapper =
      static_cast<JSPrimitiveWrapper*>(JSObject::make(rt, Shape::root(rt, prototype, layout, string ? 1 : 0)));
  wrapper->primitive.init(primitive);
  if (string) wrapper->put(rt, rt.name<"length">(), Value::smi(string->length()), kReadOnly);
  return wrapper;
}

}  // namespace seafan
