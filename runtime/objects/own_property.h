// One own property of an ordinary object, wherever it is kept, and the primitive changes to it.
// Nothing here checks attributes or runs JavaScript: the internal methods do that first.
#pragma once

#include "runtime/objects/dictionary.h"
#include "runtime/objects/object.h"

namespace seafan {

// Good until the object changes.
struct OwnProperty {
  enum class Place : uint8_t { Absent, ShapeField, Entry, GlobalCell, FastElement, PoisonAccessor };

  Place place = Place::Absent;
  PropertyKind kind = PropertyKind::Data;
  Attributes attributes = kReadOnly;
  FieldInfo field = {};
  Dictionary::Entry* entry = nullptr;

  static OwnProperty in_entry(Dictionary::Entry* entry, Place place = Place::Entry) {
    return entry ? OwnProperty{place, entry->kind, entry->attributes, {}, entry} : OwnProperty{};
  }
  explicit operator bool() const { return place != Place::Absent; }
};

// What a property is to become. An accessor's value is its AccessorPair.
struct PropertyContents {
  Value value;
  PropertyKind kind = PropertyKind::Data;
  Attributes attributes = kDefaultAttributes;
};

enum class StoreOrigin : bool { Named, Keyed };

OwnProperty find_own(Runtime& rt, JSObject* object, PropertyKey key);
// The value, or the AccessorPair.
Value read_own(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property);
// Changes only the value. Not for an array's length.
void write_own(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property, Value value);
void add_own(Runtime& rt, JSObject* object, PropertyKey key, PropertyContents contents, StoreOrigin origin);
// Not for an array's length.
void redefine_own(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property,
                  PropertyContents contents);
void remove_own(Runtime& rt, JSObject* object, PropertyKey key, const OwnProperty& property);

}  // namespace seafan
