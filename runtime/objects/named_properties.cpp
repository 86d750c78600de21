// Reads, writes, adds and removes named properties, by V8's rules for when an object stays fast.
#include "runtime/objects/named_properties.h"

#include <bit>

#include "runtime/objects/field.h"
#include "runtime/objects/global.h"
#include "runtime/objects/prototype.h"
#include "runtime/runtime.h"

namespace seafan {
namespace {

using Place = OwnProperty::Place;
using Type = Transition::Type;

constexpr uint32_t kMaxKeyedOverflow = 12;
constexpr uint32_t kMaxKeyedChildren = 1536;
constexpr uint32_t kMaxDetours = 24;

Cell* host_of(JSObject* object, FieldInfo field) { return field.is_in_object ? object : object->properties.get(); }

template <class T>
T& word_at(Cell* host, uint32_t offset) {
  return *reinterpret_cast<T*>(reinterpret_cast<char*>(host) + offset);
}

// For a value that the field's representation admits.
void store_field(JSObject* object, FieldInfo field, Value value) {
  if (field.kind == PropertyKind::Computed) return;
  Cell* host = host_of(object, field);
  if (field.representation == FieldRepresentation::Double) {
    word_at<double>(host, field.offset) = value.as_number();
  } else {
    word_at<Slot>(host, field.offset).set(host, value);
  }
}

FixedArray* resized_overflow(Runtime& rt, JSObject* object, uint32_t capacity) {
  auto* old = static_cast<FixedArray*>(object->properties.get());
  if (capacity == old->length()) return old;
  FixedArray* resized = capacity ? FixedArray::make(rt, capacity, Value::smi(0)) : rt.empty_fixed_array;
  for (uint32_t i = 0; i < std::min(capacity, old->length()); ++i) resized->slots()[i].init(old->get(i));
  return resized;
}

// Takes a step that adds or replaces a field.
void step_with_value(Runtime& rt, JSObject* object, Type type, PropertyKey name, PropertyContents contents) {
  const FieldRepresentation representation =
      contents.kind == PropertyKind::Data ? representation_of(contents.value) : FieldRepresentation::Tagged;
  Shape* next = object->shape()->follow(rt, {type, contents.kind, contents.attributes, name.as_name()}, representation);
  object->grow_overflow_for(rt, next);
  store_field(object, *next->find(rt, name), contents.value);
  change_shape(rt, object, next);
}

bool is_too_large_to_stay_fast(Runtime& rt, Shape* shape, PropertyKey name, StoreOrigin origin) {
  if (shape->property_count() >= Shape::kMaxFastProperties) return true;
  if (origin == StoreOrigin::Named || shape->is_prototype() || shape->find_transition(rt, name)) return false;
  const bool is_full = shape->used_slots() == shape->in_object_slots() + shape->overflow_capacity();
  return (is_full && shape->overflow_capacity() > std::max(kMaxKeyedOverflow, shape->in_object_slots())) ||
         shape->child_count() > kMaxKeyedChildren;
}

void protect(Runtime& rt, const JSObject* object, PropertyKey name) {
  if (object->kind != CellKind::Object || object->shape()->is_prototype()) protect_against_property(rt, object, name);
}

void announce_change(Runtime& rt, const JSObject* object, PropertyKey name) {
  protect(rt, object, name);
  revoke_chains_through(rt, object, "a prototype's properties changed");
}

Value stored_form(Runtime& rt, const JSObject* object, PropertyContents contents) {
  if (object->kind != CellKind::GlobalObject) return contents.value;
  return PropertyCell::make(rt, contents.value, contents.attributes);
}

// For a field that is not overwritten, so that reports give the true cause.
void end_constant(Runtime& rt, Shape* shape, PropertyKey name, const char* reason) {
  if (shape->find(rt, name)->is_constant) shape->field_watchpoint(rt, name)->revoke(rt, reason);
  shape->mark_field_mutable(rt, name);
}

// Deleting the property that was added last goes back one shape.
bool try_to_undo_addition(Runtime& rt, JSObject* object, PropertyKey name) {
  Shape* shape = object->shape();
  Shape* parent = shape->parent();
  if (!parent || shape->transition().type != Type::Add || shape->transition().key != name.as_name()) return false;
  // The object may come back to this shape with another value.
  end_constant(rt, shape, name, "a property was deleted");
  const FieldInfo field = *shape->find(rt, name);
  store_field(object, field, Value::smi(0));
  object->properties.set(object, resized_overflow(rt, object, parent->overflow_capacity()));
  change_shape(rt, object, parent);
  return true;
}

}  // namespace

Value JSObject::read_field(Runtime& rt, FieldInfo field) {
  if (field.representation == FieldRepresentation::Double)
    return Value::number(rt, word_at<double>(this, field.offset));
  return word_at<Value>(host_of(this, field), field.offset);
}

void JSObject::grow_overflow_for(Runtime& rt, Shape* next) {
  if (next->overflow_capacity() > properties->shape_id)
    properties.set(this, resized_overflow(rt, this, next->overflow_capacity()));
}

// Every field keeps its slot, so only those that become or stop being raw doubles change.
void JSObject::migrate(Runtime& rt) {
  if (!shape()->is_deprecated()) return;
  Shape* next = shape()->updated(rt);
  const uint64_t old_raw = shape()->raw_words();
  const uint64_t changed = old_raw ^ next->raw_words();
  uint64_t converted[64];
  for (uint64_t left = changed; left; left &= left - 1) {
    const int word = std::countr_zero(left);
    converted[word] = old_raw >> word & 1
                          ? Value::number(rt, word_at<double>(this, word * layout::kWord)).bits()
                          : std::bit_cast<uint64_t>(word_at<Value>(this, word * layout::kWord).as_number());
  }
  for (uint64_t left = changed; left; left &= left - 1)
    word_at<uint64_t>(this, std::countr_zero(left) * layout::kWord) = converted[std::countr_zero(left)];
  change_shape(rt, this, next);
}

void change_shape(Runtime& rt, JSObject* object, Shape* shape) {
  Shape* old = object->shape();
  if (shape == old) return;
  old->mark_unstable(rt);
  revoke_chains_through(rt, object, "a prototype's shape changed");
  object->set_shape(shape);
}

Shape* prepare_for_detour(Runtime& rt, JSObject* object) {
  object->migrate(rt);
  if (object->shape()->detour_count() >= kMaxDetours)
    normalize_properties(rt, object, object->shape()->as_dictionary(rt));
  return object->shape();
}

void write_named(Runtime& rt, JSObject* object, PropertyKey name, const OwnProperty& property, Value value) {
  protect(rt, object, name);
  if (property.place == Place::Entry) return property.entry->value.set(named_dictionary(object), value);
  if (property.place == Place::GlobalCell) return property.entry->value->as<PropertyCell>()->store(rt, value);
  FieldInfo field = property.field;
  const FieldRepresentation needed = representation_of(value);
  if (object->shape()->is_deprecated() || generalize(field.representation, needed) != field.representation) {
    object->migrate(rt);
    object->shape()->generalize_field(rt, name, needed);
    object->migrate(rt);
    field = *object->shape()->find(rt, name);
  }
  if (field.is_constant) {
    object->shape()->mark_field_mutable(rt, name);
    revoke_chains_through(rt, object, "a prototype's constant property was overwritten");
  }
  store_field(object, field, value);
}

void add_named(Runtime& rt, JSObject* object, PropertyKey name, PropertyContents contents, StoreOrigin origin) {
  announce_change(rt, object, name);
  if (!object->shape()->is_dictionary()) {
    object->migrate(rt);
    if (!is_too_large_to_stay_fast(rt, object->shape(), name, origin))
      return step_with_value(rt, object, Type::Add, name, contents);
    normalize_properties(rt, object);
  }
  const Value stored = stored_form(rt, object, contents);
  object->properties.set(object, named_dictionary(object)->add(rt, name, stored, contents.kind, contents.attributes));
}

void reconfigure_named(Runtime& rt, JSObject* object, PropertyKey name, PropertyContents contents) {
  announce_change(rt, object, name);
  if (!prepare_for_detour(rt, object)->is_dictionary()) {
    end_constant(rt, object->shape(), name, "a property was redefined");
    return step_with_value(rt, object, Type::Reconfigure, name, contents);
  }
  Dictionary* dictionary = named_dictionary(object);
  Dictionary::Entry* entry = dictionary->find(name);
  if (object->kind == CellKind::GlobalObject) entry->value->as<PropertyCell>()->retire(rt);
  entry->value.set(dictionary, stored_form(rt, object, contents));
  dictionary->reconfigure(entry, contents.kind, contents.attributes);
}

void remove_named(Runtime& rt, JSObject* object, PropertyKey name) {
  announce_change(rt, object, name);
  object->migrate(rt);
  if (try_to_undo_addition(rt, object, name)) return;
  normalize_properties(rt, object);
  Dictionary::Entry* entry = named_dictionary(object)->find(name);
  if (object->kind == CellKind::GlobalObject) entry->value->as<PropertyCell>()->retire(rt);
  named_dictionary(object)->remove(entry);
  object->properties.set(object, named_dictionary(object)->without_gaps(rt));
}

void for_each_named(JSObject* object, FunctionRef<void(PropertyKey, Attributes)> visit) {
  if (!object->shape()->is_dictionary())
    return object->shape()->for_each_property(
        [&](PropertyKey name, FieldInfo field) { visit(name, field.attributes); });
  for (const Dictionary::Entry& entry : named_dictionary(object)->entries()) {
    if (!entry.is_removed()) visit(entry.key(), entry.attributes);
  }
}

// The in-object slots are given up: a dictionary's shape has none.
void normalize_properties(Runtime& rt, JSObject* object, Shape* dictionary_shape) {
  Shape* shape = object->shape();
  if (shape->is_dictionary()) return change_shape(rt, object, dictionary_shape ? dictionary_shape : shape);
  if (!dictionary_shape) dictionary_shape = shape->as_dictionary(rt);
  Dictionary* dictionary = Dictionary::make(rt, shape->property_count() + 1);
  shape->for_each_property([&](PropertyKey name, FieldInfo field) {
    const Value value = field.kind == PropertyKind::Computed ? Value::undefined() : object->read_field(rt, field);
    // No store to the dictionary will tell code that took the field for a constant.
    end_constant(rt, shape, name, "an object became a hash table, as after a delete");
    dictionary = dictionary->add(rt, name, value, field.kind, field.attributes);
  });
  object->properties.set(object, dictionary);
  change_shape(rt, object, dictionary_shape);
}

bool can_make_properties_fast(const JSObject* object) {
  return object->shape()->is_dictionary() && object->kind != CellKind::GlobalObject &&
         named_dictionary(object)->count() <= Shape::kMaxFastProperties;
}

void make_properties_fast(Runtime& rt, JSObject* object) {
  Shape* old = object->shape();
  Shape* shape = old->is_prototype() ? old->as_bare_prototype(rt, old->prototype_info(), /*is_dictionary=*/false)
                                     : Shape::root(rt, old->prototype(), old->layout(), 0, old->elements_kind());
  ValueVector values(rt.heap);
  for (const Dictionary::Entry& entry : named_dictionary(object)->entries()) {
    if (entry.is_removed()) continue;
    shape = shape->follow(rt, {Type::Add, entry.kind, entry.attributes, entry.key_word});
    // The object may have had this shared shape before, with other values.
    if (!shape->is_prototype()) end_constant(rt, shape, entry.key(), "an object stopped being a hash table");
    if (entry.kind != PropertyKind::Computed) values.push_back(entry.value);
  }
  if (shape->restrictions() != old->restrictions())
    shape = shape->follow(rt, {.type = Type::Restrict, .detail = old->restrictions()});
  values.resize(shape->overflow_capacity(), Value::smi(0));
  object->properties.set(object, FixedArray::copy_of(rt, values));
  change_shape(rt, object, shape);
}

}  // namespace seafan
