// What `using` declarations and the disposable stacks share.
#pragma once

#include "runtime/runtime.h"

namespace seafan {

// What disposes of a resource that is neither null nor undefined, when called on it. Throws if there is nothing.
Value dispose_method_of(Runtime& rt, Value resource, bool is_async);

// What is thrown when a disposal throws `error` while `earlier` is on its way; `earlier` is the hole if nothing is.
Value combine_errors(Runtime& rt, Value error, Value earlier);

}  // namespace seafan
