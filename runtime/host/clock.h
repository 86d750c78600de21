// The clocks that a program can read. Under --predictable, each reading advances them by a fixed step.
#pragma once

#include "runtime/runtime.h"

namespace seafan {

class Clock : public RuntimeState {
 public:
  explicit Clock(Runtime& rt);

  // All in milliseconds. Elapsed time counts from the start of the runtime and never goes back.
  double elapsed();
  double since_1970();
  double origin_since_1970() const { return origin_since_1970_; }
  void sleep_until(double elapsed_time);

 private:
  const bool predictable_;
  const double origin_;
  const double origin_since_1970_;
  double predicted_ = 0;
};

}  // namespace seafan
