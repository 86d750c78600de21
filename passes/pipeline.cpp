#include "passes/pipeline.h"

#include <algorithm>
#include <chrono>

#include "support/flags.h"

namespace seafan {
namespace {

class PipelineRun {
 public:
  PipelineRun(Graph& graph, const Flags& flags, PipelineListener* listener)
      : graph_(graph), flags_(flags), listener_(listener) {}

  // Gives the number of rewrites that the last step made.
  size_t run(const Pipeline& steps) {
    size_t change_count = 0;
    for (const PipelineStep& step : steps) {
      if (is_stopped_) return 0;
      change_count = step.pass ? run_pass(step) : repeat(step.repeated);
    }
    return change_count;
  }

 private:
  size_t repeat(const Pipeline& steps) {
    // A pass that always finds something to change must not hang the compiler.
    constexpr size_t kMaxRounds = 32;
    size_t rounds = 0;
    while (rounds < kMaxRounds && run(steps) > 0) ++rounds;
    return rounds;
  }

  size_t run_pass(const PipelineStep& step) {
    const Pass& pass = *step.pass;
    const auto start = std::chrono::steady_clock::now();
    Editor edit(graph_, step.flags ? *step.flags : flags_, pass.name, listener_);
    edit.is_hasty = step.is_hasty;
    edit.options = step.options;
    edit.options.insert(pass.options.begin(), pass.options.end());
    const NodeId old_limit = graph_.id_limit();
    pass.run(edit);
    if (edit.change_count() > 0 || graph_.id_limit() != old_limit) graph_.sweep();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    const WorkBudget::Scope uncounted(graph_.facts.work, false);
    is_stopped_ = listener_ && !listener_->pass_finished(graph_, pass.name, edit.change_count(), time.count());
    return edit.change_count();
  }

  Graph& graph_;
  const Flags& flags_;
  PipelineListener* listener_;
  bool is_stopped_ = false;
};

}  // namespace

std::span<const Pass> builtin_passes() {
  static const Pass kPasses[] = {
#define PASS(function, name, meaning) {name, meaning, function},
#include "passes/passes.def"
  };
  return kPasses;
}

const Pass* find_pass(std::string_view name) {
  const std::span<const Pass> passes = builtin_passes();
  const auto found = std::ranges::find(passes, name, &Pass::name);
  return found == passes.end() ? nullptr : &*found;
}

void run_pipeline(Graph& graph, const Pipeline& pipeline, const Flags& flags, PipelineListener* listener) {
  PipelineRun(graph, flags, listener).run(pipeline);
}

}  // namespace seafan
