// The order in which the passes run, and why.
#include <algorithm>

#include "passes/pipeline.h"
#include "support/flags.h"

namespace seafan {

Pipeline default_pipeline(const Flags& flags) {
  Pipeline pipeline;
  // A name with a + is a thorough step: it costs more time than it gives the fast back end's code.
  const auto add = [&](Pipeline& steps, std::initializer_list<std::string_view> names) {
    for (std::string_view name : names) {
      const bool is_thorough = name.starts_with('+');
      name.remove_prefix(is_thorough);
      if (std::ranges::find(flags.disable_pass, name) == flags.disable_pass.end())
        steps.push_back({.pass = find_pass(name), .is_thorough = is_thorough});
    }
  };
  // Each round of inlining shows new constants, closures and allocations to the next.
  PipelineStep rounds;
  add(rounds.repeated, {"fold", "speculate-creation", "speculate-properties", "speculate-calls", "thread-branches",
                        "inline-builtins", "inline"});
  pipeline.push_back(std::move(rounds));
  add(pipeline, {"speculate-bigints", "speculate-operators", "speculate-elements", "speculate-megamorphic", "fold"});
  // Only now is it plain which generators a `for…of` walks.
  add(pipeline, {"inline-generators", "thread-branches", "unbox-phis", "fold", "+number-values"});
  // Escape analysis makes Phis of its own, and forwards values whose checks then fold.
  add(pipeline, {"eliminate-loads", "fold", "peel-allocations", "escape-analysis", "fold"});
  // A Phi may hold only numbers once the first iteration is peeled.
  add(pipeline, {"+peel-iterations", "narrow-bigints", "unbox-phis", "fold"});
  // Hoisting comes before the typer's passes, whose Refines pin what they touch.
  add(pipeline, {"hoist-invariants", "number-values", "+eliminate-loads", "+merge-loads", "+unbox-phis", "+fold",
                 "+unswitch-loops", "+number-values"});
  add(pipeline,
      {"+eliminate-checks", "+known-bits", "+fold", "+hoist-bounds-checks", "remove-checkpoints", "join-strings"});
  if (!flags.unsafe_remove_checks.empty()) add(pipeline, {"remove-checks"});
  add(pipeline,
      {"share-frame-states", "unbox-frame-states", "+eliminate-stores", "+eliminate-barriers", "+remove-dead-code"});
  if (flags.verify_types) add(pipeline, {"assert-types"});
  add(pipeline, {"+float-reads", "+number-values"});
  return pipeline;
}

Pipeline shortened(const Pipeline& pipeline, const Flags& flags) {
  // Loaded rules and passes are written for the graphs that all the steps make.
  const bool keeps_all = !flags.load_rules.empty() || !flags.load_pass.empty();
  Pipeline kept;
  for (PipelineStep step : pipeline) {
    if ((step.is_thorough && !keeps_all) || (step.pass && step.pass->is_thorough)) continue;
    step.repeated = shortened(step.repeated, flags);
    step.is_hasty = !keeps_all;
    if (step.pass && step.pass->name == "inline" && !step.flags) {
      auto modest = std::make_shared<Flags>(flags);
      modest->max_inlined_bytecode_size =
          std::min(flags.max_inlined_bytecode_size, flags.max_maglev_inlined_bytecode_size);
      modest->max_inlined_bytecode_size_absolute =
          std::min(flags.max_inlined_bytecode_size_absolute, flags.max_maglev_inlined_bytecode_size_cumulative);
      step.flags = std::move(modest);
    }
    kept.push_back(std::move(step));
  }
  return kept;
}

}  // namespace seafan
