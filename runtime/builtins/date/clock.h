// The clocks that a program can read. Under --predictable, each reading advances them by a fixed step.
#pragma once

#include <optional>

#include "runtime/runtime.h"

namespace seafan {

class Clock : public RuntimeState {
 public:
  explicit Clock(Runtime& rt);

  // All in milliseconds. Elapsed time counts from the start of the runtime and never goes back.
  double elapsed();
  double since_1970();
  double origin_since_1970() const { return origin_since_1970_; }
  // The elapsed time, for the host's own use: it does not count as a reading.
  double peek();
  // The same, but it stands still for a short while unless the program reads a clock. Timers are ordered by it, so that
  // a pause of the engine or the machine that the program cannot have noticed does not reorder them.
  double apparent();
  void skip_if_predictable(double elapsed_time);

 private:
  const bool predictable_;
  const double origin_;
  const double origin_since_1970_;
  double predicted_ = 0;
  std::optional<double> apparent_;
};

}  // namespace seafan
