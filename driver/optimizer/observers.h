// The observers that a run's flags ask for.
#pragma once

#include <memory>
#include <vector>

#include "driver/observer.h"

namespace seafan {

using Observers = std::vector<std::unique_ptr<Observer>>;

Observers make_observers(Runtime& rt);

}  // namespace seafan
