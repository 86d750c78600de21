// Sends each primitive change to the elements, the named properties or the code behind a computed property.
#include "runtime/objects/own_property.h"

#include "runtime/objects/array.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/function_prototype.h"
#include "runtime/objects/global.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/tables.h"

namespace seafan {
namespace {

using Place = OwnProperty::Place;

Value read_computed(Runtime& rt, JSObject* object, PropertyKey name) {
  if (object->is<JSArray>()) return Value::number(rt, static_cast<JSArray*>(object)->length());
  if (!object->is<JSFunction>()) return rt.state<ObjectTables>().array_values;
  auto* function = static_cast<JSFunction*>(object);
  if (name == rt.name<"prototype">()) return read_prototype_property(rt, function);
  if (name == rt.name<"name">()) return function->info->name.get();
  // The others are a sloppy function's `arguments` and `caller`.
  return name == rt.name<"length">() ? Value::number(rt, function->info->length) : Value::null();
}

// Any other computed property becomes an ordinary one when it changes.
bool is_prototype_property(Runtime& rt, PropertyKey name, const OwnProperty& property) {
  return property.kind == PropertyKind::Computed && name == rt.name<"prototype">();
}

}  // namespace

OwnProperty find_own(Runtime& rt, JSObject* object, PropertyKey key) {
  if (key.is_index()) return find_element(object, key.as_index());
  OwnProperty property;
  if (object->shape()->is_dictionary()) {
    property = OwnProperty::in_entry(named_dictionary(object)->find(key),
                                     object->kind == CellKind::GlobalObject ? Place::GlobalCell : Place::Entry);
  } else if (const std::optional<FieldInfo> field = object->shape()->find(rt, key)) {
    property = {Place::ShapeField, field->kind, field->attributes, *field};
  }
  // A strict arguments object's `callee` is an accessor that needs no slot.
  if (property.kind == PropertyKind::Computed && object->kind == CellKind::Arguments && !key.is_symbol()) [[unlikely]]
    property = {.place = Place::PoisonAccessor, .kind = PropertyKind::Accessor};
  return property;
}

Value read_own(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property) {
  if (property.kind == PropertyKind::Computed) return read_computed(rt, object, key);
  switch (property.place) {
    case Place::ShapeField: return object->read_field(rt, property.field);
    case Place::Entry: return property.entry->value;
    case Place::GlobalCell: return property.entry->value->as<PropertyCell>()->value();
    case Place::FastElement: return read_fast_element(rt, object, key.as_index());
    case Place::PoisonAccessor: rt.type_error_thrower(); return rt.state<ObjectTables>().poison_accessor;
    case Place::Absent: break;
  }
  SEAFAN_UNREACHABLE();
}

void write_own(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property, Value value) {
  if (property.kind == PropertyKind::Computed)
    return redefine_own(rt, object, key, property, {value, PropertyKind::Data, property.attributes});
  if (!key.is_index()) return write_named(rt, object, key, property, value);
  if (property.place == Place::FastElement) return write_fast_element(rt, object, key.as_index(), value);
  property.entry->value.set(object->elements.get(), value);
}

void add_own(Runtime& rt, JSObject* object, PropertyKey key, PropertyContents contents, StoreOrigin origin) {
  key.is_index() ? add_element(rt, object, key.as_index(), contents) : add_named(rt, object, key, contents, origin);
}

void redefine_own(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property,
                  PropertyContents contents) {
  // Nothing can change it but `put`, which is never asked to.
  if (property.place == Place::PoisonAccessor) return;
  if (is_prototype_property(rt, key, property)) {
    write_prototype_property(rt, static_cast<JSFunction*>(object), contents.value);
    if (contents.attributes == property.attributes) return;
    contents = {Value::undefined(), PropertyKind::Computed, contents.attributes};
  } else if (contents.kind == PropertyKind::Data && property.kind == PropertyKind::Data &&
             contents.attributes == property.attributes) {
    return write_own(rt, object, key, property, contents.value);
  }
  key.is_index() ? reconfigure_element(rt, object, key.as_index(), contents)
                 : reconfigure_named(rt, object, key, contents);
}

void remove_own(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property) {
  key.is_index() ? remove_element(rt, object, key.as_index(), property) : remove_named(rt, object, key);
}

}  // namespace seafan
