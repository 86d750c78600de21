// Makes objects, and sends each internal method to the ordinary or the exotic operation.
#include "runtime/objects/object.h"

#include "runtime/objects/array.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/ordinary.h"
#include "runtime/objects/tables.h"
#include "support/short_copy.h"

namespace seafan {
namespace {

static_assert(offsetof(JSObject, properties) == layout::kObjectProperties);
static_assert(offsetof(JSObject, elements) == layout::kObjectElements);

// The global object's cells each hold their own attributes, so it takes the long way too.
bool can_restrict_by_shape(const JSObject* object) {
  return !is_exotic_kind(object->kind) && object->kind != CellKind::GlobalObject;
}

uint8_t restrictions_for(IntegrityLevel level) {
  return Shape::kNotExtensible | Shape::kSealed | (level == IntegrityLevel::Frozen ? Shape::kFrozen : 0);
}

}  // namespace

const ExoticBehaviour* exotic_behaviour(const JSObject* object) {
  if (!is_exotic_kind(object->kind)) [[likely]]
    return nullptr;
  switch (object->kind) {
    case CellKind::TypedArray: return &typed_array_behaviour();
    case CellKind::StringWrapper: return &string_wrapper_behaviour();
    case CellKind::MappedArguments: return &mapped_arguments_behaviour();
    case CellKind::ModuleNamespace: return &module_namespace_behaviour();
    default: return &proxy_behaviour();
  }
}

const ExoticBehaviour* exotic_behaviour_for(const JSObject* object, PropertyKey key) {
  return is_exotic_kind(object->kind) && !key.is_private() ? exotic_behaviour(object) : nullptr;
}

JSObject* JSObject::make(Runtime& rt, Shape* shape) {
  Cell* properties = rt.empty_fixed_array;
  Cell* elements = rt.empty_fixed_array;
  if (shape->is_dictionary()) properties = Dictionary::make(rt, 0);
  if (shape->overflow_capacity()) properties = FixedArray::make(rt, shape->overflow_capacity(), Value::smi(0));
  if (shape->elements_kind() == ElementsKind::Dictionary) elements = Dictionary::make(rt, 0);
  const size_t size = shape->instance_size();
  auto* object = static_cast<JSObject*>(rt.heap.allocate_uninitialized(size));
  *static_cast<Cell*>(object) = {shape->id(), shape->instance_kind()};
  object->properties.init(properties);
  object->elements.init(elements);
  fill_words(reinterpret_cast<Value*>(object + 1), (size - sizeof(JSObject)) / sizeof(Value), Value::smi(0));
  shape->keep_alive();
  return object;
}

JSObject* JSObject::make(Runtime& rt) { return make(rt, rt.empty_object_shape); }

JSObject* JSObject::make_with_prototype(Runtime& rt, JSObject* prototype_or_null) {
  const Shape* empty = rt.empty_object_shape;
  if (prototype_or_null) return make(rt, Shape::root(rt, prototype_or_null, empty->layout(), empty->in_object_slots()));
  Shape*& bare = rt.state<ObjectTables>().bare_dictionary_shape;
  if (!bare) bare = Shape::root(rt, nullptr, empty->layout())->follow(rt, {Transition::Type::ToDictionary});
  return make(rt, bare);
}

Maybe<JSObject*> JSObject::get_prototype_of(Runtime& rt) {
  const ExoticBehaviour* exotic = exotic_behaviour(this);
  return exotic ? exotic->get_prototype_of(rt, this) : shape()->prototype();
}

Maybe<bool> JSObject::set_prototype_of(Runtime& rt, JSObject* prototype_or_null, OnRefusal refusal) {
  const ExoticBehaviour* exotic = exotic_behaviour(this);
  return exotic ? exotic->set_prototype_of(rt, this, prototype_or_null, refusal)
                : ordinary::set_prototype_of(rt, this, prototype_or_null, refusal);
}

Maybe<bool> JSObject::is_extensible(Runtime& rt) {
  const ExoticBehaviour* exotic = exotic_behaviour(this);
  return exotic ? exotic->is_extensible(rt, this) : shape()->is_extensible();
}

Maybe<bool> JSObject::prevent_extensions(Runtime& rt, OnRefusal refusal) {
  if (const ExoticBehaviour* exotic = exotic_behaviour(this)) return exotic->prevent_extensions(rt, this, refusal);
  ordinary::restrict(rt, this, Shape::kNotExtensible);
  return true;
}

Maybe<OptionalDescriptor> JSObject::get_own_property(Runtime& rt, PropertyKey key) {
  const ExoticBehaviour* exotic = exotic_behaviour_for(this, key);
  return exotic ? exotic->get_own_property(rt, this, key) : ordinary::get_own_property(rt, this, key);
}

Maybe<bool> JSObject::define_own_property(Runtime& rt, PropertyKey key, const PropertyDescriptor& descriptor,
                                          OnRefusal refusal) {
  const ExoticBehaviour* exotic = exotic_behaviour_for(this, key);
  return exotic ? exotic->define_own_property(rt, this, key, descriptor, refusal)
                : ordinary::define_own_property(rt, this, key, descriptor, refusal);
}

Maybe<bool> JSObject::has_property(Runtime& rt, PropertyKey key) {
  for (JSObject* holder = this; holder; holder = holder->shape()->prototype()) {
    if (const ExoticBehaviour* exotic = exotic_behaviour_for(holder, key)) return exotic->has_property(rt, holder, key);
    if (find_own(rt, holder, key)) return true;
    if (key.is_private()) break;
  }
  return false;
}

Value JSObject::get(Runtime& rt, PropertyKey key, Value receiver) {
  const ExoticBehaviour* exotic = exotic_behaviour_for(this, key);
  return exotic ? exotic->get(rt, this, key, receiver) : ordinary::get(rt, this, key, receiver);
}

Maybe<bool> JSObject::set(Runtime& rt, PropertyKey key, Value value, Value receiver, OnRefusal refusal) {
  const ExoticBehaviour* exotic = exotic_behaviour_for(this, key);
  return exotic ? exotic->set(rt, this, key, value, receiver, refusal)
                : ordinary::set(rt, this, key, value, receiver, refusal);
}

Maybe<bool> JSObject::set_keyed(Runtime& rt, PropertyKey key, Value value, OnRefusal refusal) {
  if (is_exotic_kind(kind)) return set(rt, key, value, this, refusal);
  return ordinary::set(rt, this, key, value, this, refusal, StoreOrigin::Keyed);
}

Maybe<bool> JSObject::delete_property(Runtime& rt, PropertyKey key, OnRefusal refusal) {
  const ExoticBehaviour* exotic = exotic_behaviour_for(this, key);
  return exotic ? exotic->delete_property(rt, this, key, refusal) : ordinary::delete_property(rt, this, key, refusal);
}

Status JSObject::own_keys(Runtime& rt, KeyVector& keys) {
  if (const ExoticBehaviour* exotic = exotic_behaviour(this)) return exotic->own_keys(rt, this, keys);
  ordinary::own_keys(this, keys);
  return Done{};
}

Maybe<bool> JSObject::has_own_property(Runtime& rt, PropertyKey key) {
  if (exotic_behaviour_for(this, key)) return JS_TRY(get_own_property(rt, key)).has_value();
  return static_cast<bool>(find_own(rt, this, key));
}

Maybe<bool> JSObject::create_data_property(Runtime& rt, PropertyKey key, Value value, OnRefusal refusal) {
  if (is_exotic_kind(kind) || shape()->restrictions() || find_own(rt, this, key))
    return define_own_property(rt, key, PropertyDescriptor::data(value), refusal);
  add_own(rt, this, key, {value}, StoreOrigin::Named);
  return true;
}

Maybe<bool> JSObject::set_integrity_level(Runtime& rt, IntegrityLevel level) {
  if (can_restrict_by_shape(this)) {
    ordinary::restrict(rt, this, restrictions_for(level));
    return true;
  }
  if (!JS_TRY(prevent_extensions(rt, OnRefusal::Throw))) return false;
  if (level == IntegrityLevel::Frozen && is<JSTypedArray>() && static_cast<JSTypedArray*>(this)->length.value > 0)
    return throw_type_error(rt, "Cannot freeze array buffer views with elements");
  KeyVector keys(rt.heap);
  JS_TRY(own_keys(rt, keys));
  for (const PropertyKey key : keys) {
    PropertyDescriptor wanted = {.configurable = false};
    if (level == IntegrityLevel::Frozen) {
      const OptionalDescriptor current = JS_TRY(get_own_property(rt, key));
      if (!current) continue;
      if (!current->is_accessor()) wanted.writable = false;
    }
    JS_TRY(define_own_property(rt, key, wanted, OnRefusal::Throw));
  }
  return true;
}

Maybe<bool> JSObject::test_integrity_level(Runtime& rt, IntegrityLevel level) {
  if ((shape()->restrictions() & restrictions_for(level)) == restrictions_for(level)) return true;
  if (JS_TRY(is_extensible(rt))) return false;
  KeyVector keys(rt.heap);
  JS_TRY(own_keys(rt, keys));
  for (const PropertyKey key : keys) {
    const OptionalDescriptor current = JS_TRY(get_own_property(rt, key));
    if (current && (*current->configurable || (level == IntegrityLevel::Frozen && current->writable == true)))
      return false;
  }
  return true;
}

Maybe<FixedArray*> JSObject::enumerable_own_names(Runtime& rt) {
  const bool has_elements = elements->is<Dictionary>() || fast_elements_limit(this) > 0;
  if (!is_exotic_kind(kind) && !shape()->is_dictionary() && !has_elements) return shape()->enumerable_names(rt);
  ValueVector names(rt.heap);
  if (is_exotic_kind(kind)) {
    KeyVector keys(rt.heap);
    JS_TRY(own_keys(rt, keys));
    for (const PropertyKey key : keys) {
      if (key.is_symbol()) continue;
      const OptionalDescriptor property = JS_TRY(get_own_property(rt, key));
      if (property && *property->enumerable) names.push_back(key.to_value(rt));
    }
  } else {
    const auto add = [&](PropertyKey key, Attributes attributes) {
      if (attributes & kEnumerable && !key.is_symbol()) names.push_back(key.to_value(rt));
    };
    for_each_element(this, [&](uint32_t index, Attributes attributes) { add(PropertyKey::index(index), attributes); });
    for_each_named(this, add);
  }
  return FixedArray::copy_of(rt, names);
}

void JSObject::put(Runtime& rt, PropertyKey key, Value value, Attributes attributes) {
  const PropertyContents contents = {value, value.is<AccessorPair>() ? PropertyKind::Accessor : PropertyKind::Data,
                                     attributes};
  if (const OwnProperty property = find_own(rt, this, key)) return redefine_own(rt, this, key, property, contents);
  add_own(rt, this, key, contents, StoreOrigin::Named);
}

void JSObject::put_accessor(Runtime& rt, PropertyKey key, Value getter, Value setter, Attributes attributes) {
  put(rt, key, AccessorPair::make(rt, getter, setter), attributes & ~kWritable);
}

Value JSObject::peek(Runtime& rt, PropertyKey key) {
  for (JSObject* holder = this; holder; holder = holder->shape()->prototype()) {
    if (const OwnProperty property = find_own(rt, holder, key))
      return property.kind == PropertyKind::Accessor ? Value::hole() : read_own(rt, holder, key, property);
    if (key.is_private() || holder->is<JSProxy>()) break;
  }
  return Value::hole();
}

}  // namespace seafan
