// Finds out what the JavaScript thread is doing, and for which function, each time that it has used some CPU time.
#pragma once

#include <csignal>
#include <ctime>
#include <map>

#include "backend/code.h"
#include "runtime/runtime.h"
#include "viz/report.h"

namespace seafan {

// A stretch of machine code, which ends where the next begins.
struct SampledStretch {
  uint32_t offset = 0;
  // The innermost of the program's own functions there, inlined or not. Null in a builtin.
  FunctionHistory* function = nullptr;
  bool is_inlined = false;
  NodeId node = 0;
  uint32_t samples = 0;  // with those of the runtime that it called
};

// A process has at most one. What it is given to count in must outlive it.
class Sampler {
 public:
  Sampler(Runtime& rt, Samples& totals);
  ~Sampler();

  void add_function(const FunctionInfo* function, FunctionHistory& history);
  // The stretches are in order, and the first has the offset 0.
  void add_code(Activity tier, uintptr_t address, size_t size, std::span<SampledStretch> stretches);

 private:
  struct CodeRange {
    uintptr_t begin;
    Activity tier;
    std::span<SampledStretch> stretches;

    SampledStretch& stretch_at(uintptr_t address) const;
  };

  // What a frame pointer points at.
  struct Link {
    const Link* caller;
    uintptr_t return_address;
  };

  static void handle_signal(int, siginfo_t*, void* context);
  void take_sample(uintptr_t pc, const Link* link, const uintptr_t* stack);
  Activity activity_at(uintptr_t pc) const;
  const CodeRange* code_at(uintptr_t address) const;
  SampledStretch* users_stretch_at(uintptr_t address) const;
  SampledStretch* find_caller(const Link* link, const uintptr_t* stack, const void* end) const;
  template <class Change>
  void change_tables(Change change);

  static inline Sampler* running_ = nullptr;

  Runtime& rt_;
  Samples& totals_;
  const void* const stack_end_;
  timer_t timer_{};
  std::map<const FunctionInfo*, FunctionHistory*> functions_;
  std::map<uintptr_t, CodeRange> code_;  // by end
};

}  // namespace seafan
