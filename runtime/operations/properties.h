// Reading and writing many properties from native code, with the short ways that shapes and fast elements allow.
#pragma once

#include "runtime/objects/array.h"

namespace seafan {

// An own element that lies in a tagged or Smi store; else the hole.
inline Value peek_element(const JSObject* object, uint64_t index) {
  const Cell* store = object->elements.get();
  if (is_exotic_kind(object->kind) || store->kind != CellKind::FixedArray || index >= store->shape_id)
    return Value::hole();
  return static_cast<const FixedArray*>(store)->get(index);
}

inline Value get_element(Runtime& rt, JSObject* object, uint32_t index) {
  const Value element = peek_element(object, index);
  return element.is_hole() ? object->get(rt, PropertyKey::index(index)) : element;
}

// Whether the object's shape lists all its properties: it is ordinary, no dictionary, and has no elements.
inline bool is_described_by_shape(const JSObject* object) {
  return object->kind == CellKind::Object && !object->shape()->is_dictionary() && is_fast(object->elements_kind()) &&
         object->elements->shape_id == 0;
}

enum class KeyKinds : uint8_t { Strings, Symbols, All };
Status collect_keys(Runtime& rt, JSObject* object, KeyKinds wanted, KeyVector& keys);

// Shows the own enumerable properties but those `excluded`. Each one's enumerability is read just before its value,
// as getters and proxies can tell.
Status for_each_enumerable(Runtime& rt, JSObject* object, KeyKinds wanted,
                           FunctionRef<Status(PropertyKey, Value)> visit, std::span<const PropertyKey> excluded = {});

// A copy that shares the shape, if `{...object}` would have just the same properties and prototype; else null.
JSObject* clone_record(Runtime& rt, JSObject* object);

// An object like a literal's, from interned strings and their values in turn. A later value replaces an earlier one.
JSObject* make_record(Runtime& rt, Arguments names_and_values);

}  // namespace seafan
