// Counts how often each bytecode runs, for --count-ops.
#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/interpreter/running_frame.h"
#include "runtime/runtime.h"

namespace seafan {

class BytecodeCounts : public RuntimeState {
 public:
  // By bytecode offset. The counters never move.
  struct OfFunction {
    std::vector<uint64_t> interpreted;
    std::vector<uint64_t> in_baseline_code;
  };

  explicit BytecodeCounts(Runtime& rt) : functions(rt.heap) {}

  OfFunction& of(const FunctionInfo* function);

  RootedVector<const FunctionInfo*> functions;  // all that have counters

 private:
  std::unordered_map<const FunctionInfo*, OfFunction> counts_;
};

namespace interpreter {

// In place of the threaded handlers, which thus pay nothing for it.
Value run_and_count(RunningFrame& frame);

}  // namespace interpreter
}  // namespace seafan
