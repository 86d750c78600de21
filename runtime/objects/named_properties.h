// The storage of named properties: fields that a shape describes, or a dictionary, and the ways between the two.
#pragma once

#include "runtime/objects/own_property.h"

namespace seafan {

inline Dictionary* named_dictionary(const JSObject* object) {
  return static_cast<Dictionary*>(object->properties.get());
}

// Moves an object to a shape that reads its slots as they now are, and revokes what relied on the old one.
void change_shape(Runtime& rt, JSObject* object, Shape* shape);
// The shape to take a step from that adds no property: up to date, and not at the end of too many such steps.
Shape* prepare_for_detour(Runtime& rt, JSObject* object);

void write_named(Runtime& rt, JSObject* object, PropertyKey name, const OwnProperty& property, Value value);
void add_named(Runtime& rt, JSObject* object, PropertyKey name, PropertyContents contents, StoreOrigin origin);
void reconfigure_named(Runtime& rt, JSObject* object, PropertyKey name, PropertyContents contents);
void remove_named(Runtime& rt, JSObject* object, PropertyKey name);
// In the order of their addition, private ones included.
void for_each_named(JSObject* object, FunctionRef<void(PropertyKey, Attributes)> visit);

// Puts the object in dictionary mode, with `dictionary_shape` or else the usual one.
void normalize_properties(Runtime& rt, JSObject* object, Shape* dictionary_shape = nullptr);
bool can_make_properties_fast(const JSObject* object);
void make_properties_fast(Runtime& rt, JSObject* object);

}  // namespace seafan
