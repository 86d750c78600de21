// JSON text to values and back.
#pragma once

#include "runtime/objects/string.h"

namespace seafan {

inline constexpr size_t kMaxJsonNesting = 5000;

// JSON.parse without a reviver.
Value parse_json(Runtime& rt, String* text);
// JSON.stringify: a string, or undefined.
Value stringify_json(Runtime& rt, Value value, Value replacer = Value::undefined(), Value space = Value::undefined());

}  // namespace seafan
