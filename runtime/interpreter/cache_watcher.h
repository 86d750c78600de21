// Lets a report hear of the shapes that property sites see, which a megamorphic cache forgets.
#pragma once

#include <functional>

#include "runtime/interpreter/feedback.h"
#include "runtime/runtime.h"

namespace seafan {

struct CacheWatcher : RuntimeState {
  explicit CacheWatcher(Runtime&) {}

  // Called at each miss, and at each access of a megamorphic site that comes to the runtime.
  std::function<void(FeedbackSite, Shape*)> saw;
  // Whether `saw` is set, for paths that are too hot to ask the runtime.
  static inline thread_local bool is_watching = false;
};

}  // namespace seafan
