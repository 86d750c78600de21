// Real and predictable time.
#include "runtime/builtins/date/clock.h"

#include <algorithm>
#include <ctime>

#include "support/flags.h"

namespace seafan {
namespace {

constexpr double kPredictableStep = 1;
constexpr double kPredictableOrigin = 1'700'000'000'000;
constexpr double kLongestUnnoticedPause = 20;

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
  apparent_.reset();
  predicted_ += kPredictableStep;
  return peek();
}

double Clock::since_1970() {
  apparent_.reset();
  return predictable_ ? origin_since_1970_ + elapsed() : read_clock(CLOCK_REALTIME);
}

double Clock::peek() { return predictable_ ? predicted_ : read_clock(CLOCK_MONOTONIC) - origin_; }

double Clock::apparent() {
  const double now = peek();
  if (!apparent_ || now - *apparent_ > kLongestUnnoticedPause) apparent_ = now;
  return *apparent_;
}

void Clock::skip_if_predictable(double elapsed_time) { predicted_ = std::max(predicted_, elapsed_time); }

}  // namespace seafan
