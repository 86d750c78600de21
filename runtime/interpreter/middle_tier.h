// What the interpreter asks of a tier that runs on its frames: runtime/baseline, in a build that has it.
#pragma once

#include "runtime/interpreter/feedback.h"
#include "runtime/interpreter/running_frame.h"

namespace seafan {

class MiddleTier {
 public:
  virtual ~MiddleTier() = default;

  // A new feedback vector's warmup.
  virtual int32_t warmup_for(const BytecodeArray& bytecode) const = 0;

  // Once the warmup is spent, these two compile the function as needed. If they cannot, they refill the warmup.
  // Null if the call is to be interpreted.
  virtual Entry entry_for(FunctionInfo* function) = 0;
  // Goes on from the loop header at frame.pc. Returns what Tiering::loop_is_hot does.
  virtual Value run_loop(interpreter::RunningFrame& frame) = 0;

  // Later calls must not use code that was made from this feedback so far. Allocates nothing.
  virtual void retire(FeedbackVector* feedback) = 0;
};

// Null if there is none.
inline std::unique_ptr<MiddleTier>& middle_tier(Runtime& rt) {
  struct Installed : RuntimeState {
    explicit Installed(Runtime&) {}
    std::unique_ptr<MiddleTier> tier;
  };
  return rt.state<Installed>().tier;
}

}  // namespace seafan
