// Finds out which function the JavaScript thread is running, and in which tier, each time that it has used some CPU
// time.
#pragma once

#include <csignal>
#include <ctime>
#include <map>

#include "runtime/runtime.h"
#include "viz/report.h"

namespace seafan {

// A process has at most one. Time in builtins and in the collector goes to the function that called them.
class Sampler {
 public:
  explicit Sampler(Runtime& rt);
  ~Sampler();

  // The samples are counted in `history`, which outlives the sampler.
  void add_function(const FunctionInfo* function, FunctionHistory& history);
  void add_code(uintptr_t address, size_t size, FunctionHistory& history);
  // While the compiler runs, samples go to no function.
  void set_compiling(bool is_compiling) { is_compiling_ = is_compiling; }
  uint32_t sample_count() const { return sample_count_; }

 private:
  struct CodeRange {
    uintptr_t begin;
    FunctionHistory* history;
  };

  static void handle_signal(int, siginfo_t*, void* context);
  void take_sample(uintptr_t pc, uintptr_t frame_pointer, uintptr_t stack_pointer);
  template <class Change>
  void change_tables(Change change);

  static inline Sampler* running_ = nullptr;

  Runtime& rt_;
  uintptr_t stack_end_;
  timer_t timer_{};
  std::map<const FunctionInfo*, FunctionHistory*> functions_;
  std::map<uintptr_t, CodeRange> code_;  // by end
  volatile std::sig_atomic_t is_changing_ = false;
  volatile std::sig_atomic_t is_compiling_ = false;
  uint32_t sample_count_ = 0;
};

}  // namespace seafan
