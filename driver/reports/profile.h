// What the sampler has found: the stacks that it saw, as a tree, and each sample in order.
#pragma once

#include <chrono>
#include <optional>

#include "driver/reports/signal_vector.h"
#include "ir/graph.h"
#include "runtime/runtime.h"
#include "support/activity.h"

namespace seafan {

// A function at one of its bytecodes, under one chain of callers.
struct Call {
  static constexpr uint32_t kRoot = 0;

  FunctionInfo* function = nullptr;  // null for a native function
  const char* builtin_name = nullptr;
  // In the interpreter it may lie within an instruction.
  uint32_t bytecode_offset = 0;
  uint32_t caller = kRoot;
  uint32_t first_callee = kRoot;
  uint32_t next_sibling = kRoot;
  // Of the latest regular expression that it was seen with, so that samples can share it.
  uint32_t pattern = 0;
};

struct Sample {
  static constexpr uint32_t kNoCompilation = UINT32_MAX;

  double milliseconds = 0;      // since the start of the run
  float cpu_milliseconds = 0;   // since the sample before
  uint32_t call = Call::kRoot;  // the innermost
  Activity activity = Activity::Runtime;
  Chore chore = Chore::None;

  // Of the innermost of the program's own functions.
  bool is_inlined = false;
  uint32_t compilation = kNoCompilation;
  NodeId node = 0;

  // Of the native builtin that it called: the length of the array or string, and the regular expression, if any.
  uint32_t length = 0;
  uint32_t pattern = 0;
};

// There is one only if a flag asks for samples. It can be read once the program has ended.
class Profile : public RuntimeState {
 public:
  explicit Profile(Runtime& rt);

  // Since the start of the run, less the time that went into reports.
  double now() const;

  // These two are safe in a signal handler.
  uint32_t callee_of(uint32_t caller, const Call& wanted);
  uint32_t note_pattern(Call& call, FlatView source, uint16_t flags);

  // The source and the flags, for a `pattern` other than 0.
  std::pair<std::u16string_view, uint16_t> pattern_at(uint32_t pattern) const;
  // The innermost of the program's own functions, from `call` outwards; null if there is none.
  const Call* users_call(uint32_t call) const;
  // Such as "Array.prototype.sort" or "console.log"; empty for a helper of the engine's that has no public name.
  static std::string builtin_name(const Call& call);

  const std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
  double report_milliseconds = 0;
  double end_milliseconds = 0;
  SignalVector<Call> calls;
  SignalVector<Sample> samples;
  RootedVector<FunctionInfo*> functions;  // all that have run, so that none in `calls` dies

 private:
  SignalVector<char16_t> patterns_;  // for each, its length, its flags and its source
};

}  // namespace seafan
