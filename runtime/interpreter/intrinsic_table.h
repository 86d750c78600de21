// The functions behind the rows of intrinsics.def. Optimized code calls them too, so none may assume that
// Runtime::top_frame is its caller.
#pragma once

#include "frontend/bytecode/intrinsics.h"
#include "runtime/objects/value.h"

namespace seafan {

#define INTRINSIC(name, ...) Value intrinsic_##name(Runtime& rt, Arguments arguments);
#include "frontend/bytecode/intrinsics.def"

using IntrinsicFunction = Value (*)(Runtime& rt, Arguments arguments);

IntrinsicFunction intrinsic_function(Intrinsic intrinsic);

}  // namespace seafan
