// The lines of --trace-maps and --trace-elements-transitions. inspect/shape_trace.cpp defines these, and the caller
// tests the flag. What the engine or the host does for itself is left out.
#pragma once

#include "runtime/runtime.h"

namespace seafan {

[[gnu::cold]] void trace_new_shape(Runtime& rt, Shape* parent, Shape* child);
// A field of `owner` has come to hold values of another kind, which may have deprecated it and all below it.
[[gnu::cold]] void trace_generalization(Runtime& rt, Shape* owner, PropertyKey name, FieldRepresentation from,
                                        FieldRepresentation to);
// Once the object has its new elements.
[[gnu::cold]] void trace_elements_transition(Runtime& rt, JSObject* object, ElementsKind from);

}  // namespace seafan
