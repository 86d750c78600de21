// Property descriptors, and the ordinary operations that define, restrict and delete properties.
#include "runtime/objects/array.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/ordinary.h"
#include "runtime/objects/prototype.h"
#include "runtime/objects/upcalls.h"

namespace seafan {
namespace {

// What the property becomes: each field of `wanted`, or else of `current`, or else the default.
PropertyContents merge(Runtime& rt, const PropertyDescriptor& wanted, const PropertyDescriptor& current) {
  const auto pick = [](Value first, Value second) {
    return !first.is_hole() ? first : !second.is_hole() ? second : Value::undefined();
  };
  const auto bit = [](std::optional<bool> first, std::optional<bool> second, Attributes attribute) {
    return first.value_or(second.value_or(false)) ? attribute : kReadOnly;
  };
  const Attributes shared = bit(wanted.enumerable, current.enumerable, kEnumerable) |
                            bit(wanted.configurable, current.configurable, kConfigurable);
  if (wanted.is_accessor() || (current.is_accessor() && !wanted.is_data())) {
    return {AccessorPair::make(rt, pick(wanted.getter, current.getter), pick(wanted.setter, current.setter)),
            PropertyKind::Accessor, shared};
  }
  return {pick(wanted.value, current.value), PropertyKind::Data,
          static_cast<Attributes>(shared | bit(wanted.writable, current.writable, kWritable))};
}

PropertyDescriptor describe_own(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property) {
  const Value value = read_own(rt, object, key, property);
  if (property.kind != PropertyKind::Accessor) return PropertyDescriptor::data(value, property.attributes);
  return PropertyDescriptor::accessor(value.as<AccessorPair>()->getter, value.as<AccessorPair>()->setter,
                                      property.attributes);
}

// ArraySetLength.
Maybe<bool> define_array_length(Runtime& rt, JSArray* array, PropertyDescriptor wanted, OnRefusal refusal) {
  const PropertyKey key = rt.name<"length">();
  std::optional<uint32_t> length;
  if (!wanted.value.is_hole()) {
    length = JS_TRY(to_uint32(rt, wanted.value));
    if (*length != JS_TRY(to_number(rt, wanted.value))) return throw_range_error(rt, "Invalid array length");
    wanted.value = Value::number(rt, *length);
  }
  const OptionalDescriptor current = ordinary::get_own_property(rt, array, key);
  if (!is_compatible_descriptor(rt, true, wanted, current)) return refuse(rt, refusal, kCannotRedefine, key, array);
  const bool is_reached = !length || array->set_length(rt, *length);
  if (wanted.writable == false && *current->writable) {
    reconfigure_named(rt, array, key, {Value::undefined(), PropertyKind::Computed, kReadOnly});
    change_shape(rt, array,
                 array->shape()->follow(rt, {.type = Transition::Type::Restrict, .detail = Shape::kReadOnlyLength}));
  }
  return is_reached ? true : refuse(rt, refusal, kCannotDelete, PropertyKey::index(array->length() - 1), array);
}

void restrict_entries(Dictionary* dictionary, const Shape* shape) {
  for (Dictionary::Entry& entry : dictionary->entries()) {
    if (!entry.is_removed() && !entry.key().is_private())
      dictionary->reconfigure(&entry, entry.kind, shape->restricted(entry.attributes));
  }
}

}  // namespace

AccessorPair* AccessorPair::make(Runtime& rt, Value getter, Value setter) {
  auto* pair = rt.heap.allocate<AccessorPair>(kKind);
  pair->getter.init(getter);
  pair->setter.init(setter);
  return pair;
}

PropertyDescriptor PropertyDescriptor::data(Value value, Attributes attributes) {
  return {.value = value,
          .writable = (attributes & kWritable) != 0,
          .enumerable = (attributes & kEnumerable) != 0,
          .configurable = (attributes & kConfigurable) != 0};
}

PropertyDescriptor PropertyDescriptor::accessor(Value getter, Value setter, Attributes attributes) {
  return {.getter = getter,
          .setter = setter,
          .enumerable = (attributes & kEnumerable) != 0,
          .configurable = (attributes & kConfigurable) != 0};
}

bool is_compatible_descriptor(Runtime& rt, bool extensible, const PropertyDescriptor& wanted,
                              const OptionalDescriptor& current) {
  if (!current) return extensible;
  if (*current->configurable) return true;
  if (wanted.configurable == true || (wanted.enumerable && wanted.enumerable != current->enumerable)) return false;
  const auto keeps = [&](Value next, Value now) { return next.is_hole() || same_value(rt, next, now); };
  if (current->is_accessor())
    return !wanted.is_data() && keeps(wanted.getter, current->getter) && keeps(wanted.setter, current->setter);
  if (wanted.is_accessor()) return false;
  return *current->writable || (wanted.writable != true && keeps(wanted.value, current->value));
}

namespace ordinary {

bool is_past_read_only_length(const JSObject* object, PropertyKey key) {
  return key.is_index() && object->is<JSArray>() && !object->shape()->has_writable_elements() &&
         key.as_index() >= static_cast<const JSArray*>(object)->length();
}

OptionalDescriptor get_own_property(Runtime& rt, JSObject* object, PropertyKey key) {
  const OwnProperty property = find_own(rt, object, key);
  if (!property) return std::nullopt;
  return describe_own(rt, object, key, property);
}

Maybe<bool> define_own_property(Runtime& rt, JSObject* object, PropertyKey key, const PropertyDescriptor& descriptor,
                                OnRefusal refusal) {
  const OwnProperty property = find_own(rt, object, key);
  if (!property) {
    if ((!object->shape()->is_extensible() && !key.is_private()) || is_past_read_only_length(object, key))
      return refuse(rt, refusal, "Cannot define property {0}, object is not extensible", key, object);
    add_own(rt, object, key, merge(rt, descriptor, {}), StoreOrigin::Named);
    return true;
  }
  if (property.kind == PropertyKind::Computed && object->is<JSArray>())
    return define_array_length(rt, static_cast<JSArray*>(object), descriptor, refusal);
  const PropertyDescriptor current = describe_own(rt, object, key, property);
  if (!is_compatible_descriptor(rt, true, descriptor, current))
    return refuse(rt, refusal, kCannotRedefine, key, object);
  // What is neither configurable nor writable can only have been restated.
  if (property.attributes & (kConfigurable | kWritable))
    redefine_own(rt, object, key, property, merge(rt, descriptor, current));
  return true;
}

Maybe<bool> delete_property(Runtime& rt, JSObject* object, PropertyKey key, OnRefusal refusal) {
  const OwnProperty property = find_own(rt, object, key);
  if (!property) return true;
  if (!(property.attributes & kConfigurable)) return refuse(rt, refusal, kCannotDelete, key, object);
  remove_own(rt, object, key, property);
  return true;
}

// Fields and fast elements take their restrictions from the shape, so for most objects this is one transition.
void restrict(Runtime& rt, JSObject* object, uint8_t restrictions) {
  if ((object->shape()->restrictions() & restrictions) == restrictions) return;
  Shape* shape =
      prepare_for_detour(rt, object)->follow(rt, {.type = Transition::Type::Restrict, .detail = restrictions});
  change_shape(rt, object, shape);
  if (!(restrictions & Shape::kSealed)) return;
  if (shape->is_dictionary()) restrict_entries(named_dictionary(object), shape);
  if (shape->elements_kind() == ElementsKind::Dictionary) restrict_entries(sparse_elements(object), shape);
}

Maybe<bool> set_prototype_of(Runtime& rt, JSObject* object, JSObject* prototype, OnRefusal refusal) {
  if (prototype == object->shape()->prototype()) return true;
  if (object == rt.prototype(Builtin::Object))
    return refuse(rt, refusal,
                  [] { return "Immutable prototype object 'Object.prototype' cannot have their prototype set"; });
  if (!object->shape()->is_extensible())
    return refuse(rt, refusal, [&] { return describe(rt, object) + " is not extensible"; });
  for (const JSObject* link = prototype; link && !link->is<JSProxy>(); link = link->shape()->prototype()) {
    if (link == object) return refuse(rt, refusal, [] { return "Cyclic __proto__ value"; });
  }
  protect_against_new_prototype(rt, object);
  change_shape(rt, object, prepare_for_detour(rt, object)->with_prototype(rt, prototype));
  return true;
}

}  // namespace ordinary
}  // namespace seafan
