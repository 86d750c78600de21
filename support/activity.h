// What a thread is busy with, for the sampler behind --explain and --html.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ctime>

// Marks a function as part of the interpreter's loop, which the sampler then knows by its address.
#define SEAFAN_INTERPRETER_CODE [[gnu::section("seafan_interpreter")]]

namespace seafan {

// Up to Collector, they are done on behalf of a function of the program.
enum class Activity : uint8_t {
  Interpreter,
  Baseline,
  Optimized,
  Runtime,
  Collector,
  Parser,
  BaselineCompiler,
  Passes,
  Llvm,
  Reports,
};
inline constexpr size_t kActivityCount = static_cast<size_t>(Activity::Reports) + 1;
inline constexpr size_t kFunctionActivityCount = static_cast<size_t>(Activity::Collector) + 1;

// For work during which no JavaScript runs.
class ActivityScope {
 public:
  explicit ActivityScope(Activity activity) : outer_(current_) { current_ = activity; }
  ActivityScope(const ActivityScope&) = delete;
  ~ActivityScope() { current_ = outer_; }

  // Outside every scope it is Runtime, and only the program counter can tell the tiers from that.
  static Activity current() { return current_; }

 private:
  static inline thread_local volatile Activity current_ = Activity::Runtime;

  const Activity outer_;
};

// Work of the runtime that is a cause of slowness, and that no bytecode or builtin's name gives away.
enum class Chore : uint8_t { None, Flattening, Throwing, CompilingPattern };

class ChoreScope {
 public:
  explicit ChoreScope(Chore chore) : outer_(current_) { current_ = chore; }
  ChoreScope(const ChoreScope&) = delete;
  ~ChoreScope() { current_ = outer_; }

  static Chore current() { return current_; }

 private:
  static inline thread_local volatile Chore current_ = Chore::None;

  const Chore outer_;
};

// The CPU time that this thread spends on `work`, which other processes do not add to.
template <class Work>
double cpu_milliseconds_of(Work work) {
  timespec start{}, end{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
  work();
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &end);
  return static_cast<double>(end.tv_sec - start.tv_sec) * 1e3 + static_cast<double>(end.tv_nsec - start.tv_nsec) / 1e6;
}

}  // namespace seafan
