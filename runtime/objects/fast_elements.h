// Bulk operations on the elements of plain arrays. An element of any fast kind is one word.
#pragma once

#include "runtime/objects/array.h"

namespace seafan {

// Longer results are left to the general paths, which fall back on dictionaries.
inline constexpr uint64_t kMaxBulkLength = FixedArray::kMaxLength / 2;

inline uint64_t* element_words(JSArray* array) { return reinterpret_cast<uint64_t*>(array->elements.get() + 1); }
inline uint64_t hole_word(ElementsKind kind) { return holds_doubles(kind) ? tagging::kHoleNaN : tagging::kHole; }

// Widens the array's kind until it can hold the values.
void widen_for(Runtime& rt, JSArray* array, Arguments values);
// The next three need a kind that can hold what they store, and the capacity for it.
void store_element(JSArray* array, uint32_t index, Value value);
void fill_elements(JSArray* array, uint32_t begin, uint32_t end, Value value);
void copy_elements(Runtime& rt, JSArray* target, uint32_t to, JSArray* source, uint32_t from, uint32_t count);

// A new array of the same kind.
JSArray* slice_elements(Runtime& rt, JSArray* array, uint32_t begin, uint32_t count);
// Replaces `removed` elements from `begin` on with the values.
void splice_elements(Runtime& rt, JSArray* array, uint32_t begin, uint32_t removed, Arguments values);

// Holes arrive as undefined. `target` may be of any kind.
void append_elements(Runtime& rt, JSArray* target, JSArray* source);

}  // namespace seafan
