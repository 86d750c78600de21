#include "driver/optimizer/observers.h"

namespace seafan {

#define OBSERVER(function) std::unique_ptr<Observer> function(Runtime& rt);
#include "driver/observers.def"

Observers make_observers(Runtime& rt) {
  Observers observers;
#define OBSERVER(function) observers.push_back(function(rt));
#include "driver/observers.def"
  std::erase(observers, nullptr);
  return observers;
}

}  // namespace seafan
