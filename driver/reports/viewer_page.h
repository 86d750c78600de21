// The page of --html. The trace observer adds the compilations, and the run observer writes it with its report.
#pragma once

#include "runtime/runtime.h"
#include "viz/page.h"

namespace seafan {

struct ViewerPage : RuntimeState, Page {
  explicit ViewerPage(Runtime&) {}
};

}  // namespace seafan
