// The shapes of suspended frames, for optimized code that allocates them itself.
#pragma once

#include "runtime/runtime.h"

namespace seafan {

// Of what a generator function makes while its `prototype` property stays the same.
Shape* generator_shape(Runtime& rt, JSFunction* function);
Shape* async_frame_shape(Runtime& rt);

}  // namespace seafan
