// The natives behind js/signals.js. A handler only writes the signal's number into a pipe, for the event loop to read.
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <map>

#include "host/host_scripts.h"
#include "runtime/builtins/date/clock.h"
#include "support/interrupt.h"

namespace seafan {
namespace {

// The two ends, made for the first listener.
int arrivals[2] = {-1, -1};
// Spares the event loop a system call in each turn.
std::atomic<bool> has_arrivals = false;

void note_arrival(int signal) {
  const int saved_errno = errno;
  const auto byte = static_cast<unsigned char>(signal);
  // A full pipe holds thousands that are still unread, and one more can be dropped.
  if (write(arrivals[1], &byte, 1) == 1) has_arrivals = true;
  errno = saved_errno;
}

struct WatchedSignals : RuntimeState {
  explicit WatchedSignals(Runtime&) {}
  ~WatchedSignals() override {
    for (const auto& [signal, action] : former_actions) sigaction(signal, &action, nullptr);
  }

  std::map<int, struct sigaction> former_actions;
};

// Gives errno, or 0.
Value watch_signal(Runtime& rt, const NativeCall& call) {
  const int signal = JS_TRY(to_int32(rt, call[0]));
  if (arrivals[0] < 0 && pipe2(arrivals, O_NONBLOCK | O_CLOEXEC) != 0) return Value::smi(errno);
  struct sigaction action{}, former{};
  action.sa_handler = note_arrival;
  action.sa_flags = SA_RESTART;
  if (sigaction(signal, &action, &former) != 0) return Value::smi(errno);
  rt.state<WatchedSignals>().former_actions.try_emplace(signal, former);
  return Value::smi(0);
}

Value stop_watching_signal(Runtime& rt, const NativeCall& call) {
  const int signal = JS_TRY(to_int32(rt, call[0]));
  if (const auto former = rt.state<WatchedSignals>().former_actions.extract(signal))
    sigaction(signal, &former.mapped(), nullptr);
  return Value::undefined();
}

// (process id, signal). Gives errno, or 0.
Value send_signal(Runtime& rt, const NativeCall& call) {
  const int error = kill(JS_TRY(to_int32(rt, call[0])), JS_TRY(to_int32(rt, call[1]))) == 0 ? 0 : errno;
  Interrupt::poll();
  return Value::smi(error);
}

// The numbers of those that have come since the last call, in order.
Value take_signals(Runtime& rt, const NativeCall&) {
  JSArray* signals = JSArray::make(rt);
  if (!has_arrivals.exchange(false)) return signals;
  for (unsigned char signal = 0; read(arrivals[0], &signal, 1) == 1;) signals->push(rt, Value::smi(signal));
  return signals;
}

Value has_input(Runtime&, const NativeCall&) {
  pollfd input{STDIN_FILENO, POLLIN};
  return Value::boolean(poll(&input, 1, 0) > 0);
}

// (time, whether it watches standard input). Returns early for that input, and for a signal that has a listener.
Value sleep_until(Runtime& rt, const NativeCall& call) {
  constexpr double kLongestPause = 1e6;
  const double end = JS_TRY(to_number(rt, call[0]));
  Clock& clock = rt.state<Clock>();
  if (!has_arrivals && std::isfinite(end)) clock.skip_if_predictable(end);
  for (double seconds = 0; !has_arrivals && (seconds = (end - clock.peek()) / 1e3) > 0; Interrupt::poll()) {
    seconds = std::min(seconds, kLongestPause);
    const timespec pause{static_cast<time_t>(seconds), static_cast<long>(std::fmod(seconds, 1) * 1e9)};
    pollfd watched[] = {{arrivals[0], POLLIN}, {call[1].is_true() ? STDIN_FILENO : -1, POLLIN}};
    if (ppoll(watched, std::size(watched), &pause, nullptr) > 0 && watched[1].revents) break;
  }
  return Value::undefined();
}

}  // namespace

void add_signal_natives(Installer& native) {
  native.methods({{"watchSignal", 1, watch_signal},
                  {"stopWatchingSignal", 1, stop_watching_signal},
                  {"sendSignal", 2, send_signal},
                  {"takeSignals", 0, take_signals},
                  {"hasInput", 0, has_input},
                  {"sleepUntil", 2, sleep_until}});
}

}  // namespace seafan
