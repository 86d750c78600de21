// Decides what is compiled and when, installs the code, and learns from its failures.
//
// The interpreter reports a tick whenever a function has run one budget of bytecode. Ticks are samples: while the
// compiler's queue is full they start nothing, so the hottest function is the likeliest to get the next free place.
// Fast code counts what it runs itself: when that is enough it leaves once, and LLVM is started.
#pragma once

#include <chrono>

#include "driver/optimizer/compiler.h"

namespace seafan {

class ProfileGuide;
struct FunctionState;
class PluginHost;
enum class Tier : uint8_t;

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
  std::string disassembly(const FunctionInfo* function) override;
  void finish_compilations() override { compiler_.finish_all(); }
  void visit_activations(const void* return_address, const void* frame_pointer,
                         FunctionRef<void(const OptimizedActivation&)> visit) override;

 private:
  void code_is_ready(Code& code, std::optional<LoopPlace> loop) override;
  void work_budget_ran_out(FunctionInfo* function, bool is_loop) override;
  bool answers_failed_checks() const override;
  FailureResponse check_failed(Code& code, const Deoptimization& exit, const ExitState& state) override;
  void deoptimized(Code& code, const Deoptimization& exit) override;
  void code_is_hot(Code& code, JSFunction* closure) override;

  // Why a compilation is made.
  enum class Cause : uint8_t { Warm, HotInFastCode, AlwaysOpt, Marked, MarkedForFast };

  FunctionState& tick(FunctionInfo* function);
  void refill_budget(FunctionInfo* function) const;
  uint32_t ticks_needed(const FunctionInfo* function, const FunctionState& state) const;
  bool has_room(BackendKind backend);
  bool has_time(const FunctionInfo* function, const FunctionState& state) const;
  void consider_function(JSFunction* closure, FunctionState& state);
  void consider_loop(const Frame& frame, FunctionState& state, const Instruction& back_edge);
  Tier choose_first_tier(FunctionInfo* function, bool is_loop, bool is_due);
  void compile_first(JSFunction* closure, std::optional<LoopPlace> loop, Tier tier);
  void compile(JSFunction* closure, std::optional<LoopPlace> loop, Cause cause);
  void refuse(FunctionInfo* function, std::string_view why);
  void promote(Code& code, JSFunction* closure, FunctionState& state);
  void install(Code& code, std::optional<LoopPlace> loop, FunctionState& state);
  int32_t heat_budget(const FunctionInfo* function) const;
  void retire(Code& code);

  Runtime& rt_;
  const Flags& flags_;
  const Observers& observers_;
  PluginHost& plugins_;
  ProfileGuide* const guide_;  // null without --load-profile
  const BackendKind top_backend_;
  const BackendKind first_backend_;  // for what gets warm by itself
  const std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::chrono::nanoseconds time_compiling_{};  // of the JavaScript thread
  uint32_t promoted_count_ = 0;                // from fast code to LLVM
  Compiler compiler_;
};

}  // namespace seafan
