// Takes a sample of the JavaScript thread's stack each time that it has used some CPU time.
#pragma once

#include <csignal>
#include <ctime>

#include "driver/reports/code_map.h"
#include "driver/reports/profile.h"

namespace seafan {

// A process has at most one. It samples for as long as it lives.
class Sampler {
 public:
  Sampler(Runtime& rt, const CodeMap& code, Profile& profile);
  Sampler(const Sampler&) = delete;
  ~Sampler();

 private:
  static void handle_signal(int, siginfo_t*, void* context);
  void take_sample(const mcontext_t& registers);

  static inline Sampler* running_ = nullptr;

  Runtime& rt_;
  const CodeMap& code_;
  Profile& profile_;
  const void* const stack_end_;
  timer_t timer_{};
  double cpu_milliseconds_;  // at the latest sample
};

}  // namespace seafan
