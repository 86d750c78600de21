// The storage of indexed properties: a fast store of one of six kinds, or a dictionary, and the ways between them.
#pragma once

#include "runtime/objects/own_property.h"

namespace seafan {

// `new Array(n)` and `length = n` go to a dictionary above this.
inline constexpr uint32_t kMaxFastArrayLength = 1 << 25;

// V8's rule for a store that must hold `needed` elements.
constexpr uint64_t grown_capacity(uint64_t needed) { return needed + needed / 2 + 16; }

inline Dictionary* sparse_elements(const JSObject* object) { return static_cast<Dictionary*>(object->elements.get()); }
// No fast element lies at or above this: an array's length, else the capacity.
uint32_t fast_elements_limit(const JSObject* object);
// A store of holes for `kind`.
Cell* make_fast_store(Runtime& rt, ElementsKind kind, uint32_t capacity);
void resize_fast_store(Runtime& rt, JSObject* object, uint32_t capacity);
void fill_with_holes(JSObject* object, uint32_t begin, uint32_t end);

// Both for an index within the capacity. A hole reads as the hole; a write widens the kind as needed.
Value read_fast_element(Runtime& rt, JSObject* object, uint32_t index);
void write_fast_element(Runtime& rt, JSObject* object, uint32_t index, Value value);

OwnProperty find_element(JSObject* object, uint32_t index);
// Lengthens an array as needed.
void add_element(Runtime& rt, JSObject* object, uint32_t index, PropertyContents contents);
void reconfigure_element(Runtime& rt, JSObject* object, uint32_t index, PropertyContents contents);
void remove_element(Runtime& rt, JSObject* object, uint32_t index, const OwnProperty& property);
// The same for an element of a holey, tagged store that nothing restricts or watches. False, with nothing done, if it
// is not.
bool remove_plain_element(Runtime& rt, JSObject* object, uint32_t index);
// In ascending order. `visit` must not change the elements.
void for_each_element(JSObject* object, FunctionRef<void(uint32_t index, Attributes)> visit);

// Moves fast elements into a dictionary.
void normalize_elements(Runtime& rt, JSObject* object);

}  // namespace seafan
