// Shapes in words that their program's author knows.
#pragma once

#include "runtime/objects/function.h"
#include "viz/report.h"

namespace seafan {

// At its first call. A prototype that was assigned has no `constructor` to name its class by, so this takes note.
void note_constructor(Runtime& rt, const JSFunction* function);

// One word, such as "Point" or "SmiArray".
std::string shape_label(Runtime& rt, const Shape* shape);
// Such as "Point {x, y}" or "an array of small integers".
std::string shape_words(Runtime& rt, const Shape* shape);
// The same, with the place that made the shape. It keeps the shape.
Finding::Detail describe_shape(Runtime& rt, std::string label, Shape* shape);
// For the rest of the run, so that a report can name it by the id that this gives.
uint32_t keep_shape(Runtime& rt, Shape* shape);
// By id.
const std::map<uint32_t, Shape*>& kept_shapes(Runtime& rt);

std::string class_name(Runtime& rt, const Shape* shape);
// Those that the program gave it, in order.
std::vector<std::string> property_names(const Shape* shape);
// How to make one shape of these.
std::string advice_for(Runtime& rt, const std::vector<Shape*>& shapes);

}  // namespace seafan
