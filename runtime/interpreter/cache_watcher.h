// Lets a report hear of the shapes that property sites see, which a megamorphic cache forgets.
#pragma once

#include <functional>

#include "runtime/interpreter/feedback.h"
#include "runtime/runtime.h"

namespace seafan {

struct CacheWatcher : RuntimeState {
  explicit CacheWatcher(Runtime&) {}

  // Called at each miss, up to the one that makes the site megamorphic.
  std::function<void(FeedbackSite, Shape*)> missed;
};

}  // namespace seafan
