// The shapes of arguments objects, and the one sort whose elements are tied to a function's parameters.
#pragma once

#include "runtime/objects/array.h"

namespace seafan {

struct JSMappedArguments : JSObject {
  static constexpr CellKind kKind = CellKind::MappedArguments;

  Ref<Context> context;
  Ref<FixedArray> slots;  // for each of the first elements, its parameter's context slot as a Smi, or the hole
};

Shape* make_arguments_shape(Runtime& rt, ObjectLayout layout, bool is_strict);
JSArray* make_rest_parameter(Runtime& rt, Arguments values);

}  // namespace seafan
