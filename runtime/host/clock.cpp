// Real and predictable time.
#include "runtime/host/clock.h"

#include <cmath>
#include <ctime>

#include "support/flags.h"

namespace seafan {
namespace {

constexpr double kPredictableStep = 1;
constexpr double kPredictableOrigin = 1'700'000'000'000;

double read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

}  // namespace

Clock::Clock(Runtime& rt)
    : predictable_(rt.flags.predictable),
      origin_(read_clock(CLOCK_MONOTONIC)),
      origin_since_1970_(predictable_ ? kPredictableOrigin : read_clock(CLOCK_REALTIME)) {}

double Clock::elapsed() {
  return predictable_ ? predicted_ += kPredictableStep : read_clock(CLOCK_MONOTONIC) - origin_;
}

double Clock::since_1970() { return predictable_ ? origin_since_1970_ + elapsed() : read_clock(CLOCK_REALTIME); }

void Clock::sleep_until(double elapsed_time) {
  predicted_ = std::max(predicted_, elapsed_time);
  while (!predictable_ && elapsed() < elapsed_time) {
    const double seconds = (elapsed_time - elapsed()) / 1e3;
    const timespec pause{static_cast<time_t>(seconds), static_cast<long>(std::fmod(seconds, 1) * 1e9)};
    nanosleep(&pause, nullptr);
  }
}

}  // namespace seafan
