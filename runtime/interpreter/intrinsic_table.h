// The functions behind the rows of intrinsics.def. Optimized code calls them too, so none may assume that
// Runtime::top_frame is its caller.
#pragma once

#include "runtime/heap/value.h"
#include "support/intrinsics.h"

namespace seafan {

#define INTRINSIC(name, ...) Value intrinsic_##name(Runtime& rt, Arguments arguments);
#include "support/intrinsics.def"

using IntrinsicFunction = Value (*)(Runtime& rt, Arguments arguments);

IntrinsicFunction intrinsic_function(Intrinsic intrinsic);

}  // namespace seafan
