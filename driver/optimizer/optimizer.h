// Decides what is compiled and when, installs the code, and learns from its failures.
//
// The interpreter reports a tick whenever a function has run one budget of bytecode. Ticks are samples: while the
// compiler's queue is full they start nothing, so the hottest function is the likeliest to get the next free place.
#pragma once

#include "driver/optimizer/compiler.h"

namespace seafan {

struct FunctionState;

class Optimizer final : public Tiering, private CodeConsumer {
 public:
  Optimizer(Runtime& rt, const Observers& observers);

  Compiler& compiler() { return compiler_; }

  void function_prepared(JSFunction* function) override;
  void function_is_hot(JSFunction* function) override;
  Value loop_is_hot(Frame& frame) override;
  void invalidate(Cell* code, const char* reason) override;
  void request(TieringRequest request, FunctionInfo* function) override;
  TieringStatus status(const FunctionInfo* function) override;
  void finish_compilations() override { compiler_.finish_all(); }
  void visit_activations(const void* return_address, const void* frame_pointer,
                         FunctionRef<void(const OptimizedActivation&)> visit) override;

 private:
  void code_is_ready(Code& code, std::optional<LoopPlace> loop) override;
  void deoptimized(Code& code, const Deoptimization& exit) override;

  FunctionState& tick(FunctionInfo* function);
  void refill_budget(FunctionInfo* function) const;
  uint32_t ticks_needed(const FunctionInfo* function, const FunctionState& state) const;
  bool has_room() const;
  void consider_function(JSFunction* closure, FunctionState& state);
  void consider_loop(const Frame& frame, FunctionState& state, const Instruction& back_edge);
  void compile(JSFunction* closure, std::optional<LoopPlace> loop, std::string_view reason, bool is_forced);
  void retire(Code& code);

  Runtime& rt_;
  const Flags& flags_;
  const Observers& observers_;
  Compiler compiler_;
};

}  // namespace seafan
