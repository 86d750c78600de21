// Ways to look at a runtime's objects from outside.
#pragma once

#include <string>

#include "runtime/runtime.h"

namespace seafan {

// What %DebugPrint prints: the word, its tag, and for an object its properties, elements and shape.
std::string debug_text(Runtime& rt, Value value);
// A value within one line, such as `5`, `"text"` or `<JSArray[3]>`. Runs no JavaScript.
std::string brief_text(Runtime& rt, Value value);
// The name of the constructor that the prototype chain points to, or "Object".
std::string constructor_name(Runtime& rt, const Shape* shape);

// Writes the heap in the .heapsnapshot format of Chrome's DevTools. On failure, errno says why.
bool write_heap_snapshot(Runtime& rt, const std::string& path);

// Obeys --print-shapes and --heap-snapshot at the end of a run. False if that failed, which it has reported.
bool finish_inspection(Runtime& rt);

}  // namespace seafan
