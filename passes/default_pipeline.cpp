// The order in which the passes run, and why.
#include <algorithm>

#include "passes/pipeline.h"
#include "support/flags.h"

namespace seafan {

Pipeline default_pipeline(const Flags& flags) {
  Pipeline pipeline;
  const auto add = [&](Pipeline& steps, std::initializer_list<std::string_view> names) {
    for (std::string_view name : names) {
      if (std::ranges::find(flags.disable_pass, name) == flags.disable_pass.end()) steps.push_back({find_pass(name)});
    }
  };
  // Each round of inlining shows new constants, closures and allocations to the next.
  PipelineStep rounds;
  add(rounds.repeated, {"fold", "speculate-creation", "speculate-properties", "speculate-calls", "thread-branches",
                        "inline-builtins", "inline"});
  pipeline.push_back(std::move(rounds));
  add(pipeline, {"speculate-operators", "speculate-elements", "speculate-megamorphic", "fold", "thread-branches",
                 "unbox-phis", "fold", "number-values"});
  // Escape analysis makes Phis of its own, and forwards values whose checks then fold.
  add(pipeline, {"eliminate-loads", "fold", "escape-analysis", "fold", "unbox-phis", "fold"});
  // Hoisting comes before the typer's passes, whose Refines pin what they touch.
  add(pipeline, {"hoist-invariants", "number-values", "eliminate-loads", "fold", "number-values"});
  add(pipeline, {"eliminate-checks", "fold", "hoist-bounds-checks", "remove-checkpoints"});
  add(pipeline,
      {"share-frame-states", "unbox-frame-states", "eliminate-stores", "eliminate-barriers", "remove-dead-code"});
  if (flags.verify_types) add(pipeline, {"assert-types"});
  add(pipeline, {"float-reads", "number-values"});
  return pipeline;
}

}  // namespace seafan
