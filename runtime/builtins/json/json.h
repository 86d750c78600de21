// JSON text to values and back.
#pragma once

#include "runtime/heap/heap.h"
#include "runtime/objects/string.h"

namespace seafan {

inline constexpr size_t kMaxJsonNesting = 5000;

// Where each value of a text came from. They are listed in the order in which they start, so the whole comes first.
struct JsonSources {
  struct Place {
    uint32_t begin;
    uint32_t end;
    uint32_t after;  // the index of the first value that is not within this one
  };

  explicit JsonSources(Heap& heap) : values(heap), names(heap) {}

  ValueVector values;
  RootedVector<String*> names;  // interned; null unless it is a property's
  std::vector<Place> places;
};

// JSON.parse without a reviver.
Value parse_json(Runtime& rt, String* text, JsonSources* sources = nullptr);
// JSON.stringify: a string, or undefined.
Value stringify_json(Runtime& rt, Value value, Value replacer = Value::undefined(), Value space = Value::undefined());

}  // namespace seafan
