// Stands between one engine and the hooks of its plugins, which see nothing of the heap but what this describes.
#pragma once

#include <unordered_map>

#include "backend/code.h"
#include "driver/hooks.h"
#include "runtime/runtime.h"

namespace seafan {

class Compiler;
class PluginAdditions;

class PluginHost final : public RuntimeState, public Jit, private Root {
 public:
  // A continuation's promises may name shapes by their numbers, so the shapes that it was shown live as long.
  struct Continuation {
    Foreign* code;
    uint32_t bytecode_offset;
    std::vector<const Shape*> shapes;
  };

  explicit PluginHost(Runtime& rt) : Root(rt.heap), rt_(rt) {}

  void attach(const PluginAdditions& additions, Compiler& compiler);
  Runtime& runtime() const { return rt_; }
  Compiler& compiler() const { return *compiler_; }

  Tier tier_of(BackendKind backend) const;
  Tier choose_tier(FunctionInfo* function, bool is_loop, Tier present, Tier proposed);
  // failed_check.cpp
  FailureResponse check_failed(Code& code, const Deoptimization& exit, const ExitState& state);

  LiveValue show(Value value) const;
  LiveFunction show(FunctionInfo* function);
  LiveCode show(const Code& code);
  LiveExit show(const Code& code, const Deoptimization& exit);

  void read_feedback(const LiveFunction& function, FunctionRef<void(const SiteFeedback&)> visit) override;
  void discard_code(const LiveFunction& function) override;
  void remark(const LiveFunction& function, SourceOffset place, std::string_view text) override;

  std::vector<std::shared_ptr<RuntimeHooks>> hooks;
  std::unordered_map<ContinuationId, Continuation> continuations;  // until a collection finds their code lost

 private:
  void trace(Tracer& tracer) override;
  void drop_dead(Heap& heap) override;

  Runtime& rt_;
  Compiler* compiler_ = nullptr;
  std::unordered_map<FunctionInfo*, uint64_t> ids_;
  std::vector<FunctionInfo*> functions_;  // by id; null once it has died
};

}  // namespace seafan
