// The registry of passes, and the order in which they run.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "passes/pass.h"

namespace seafan {

#define PASS(function, name, meaning) void function(Editor& edit);
#include "passes/passes.def"

std::span<const Pass> builtin_passes();
// Null if there is none of that name.
const Pass* find_pass(std::string_view name);

// One pass; or, without one, steps that repeat until the last of them changes nothing.
struct PipelineStep {
  const Pass* pass = nullptr;
  std::vector<PipelineStep> repeated;
  // For this step alone.
  std::shared_ptr<const Flags> flags;
  std::map<std::string, int64_t> options;
  bool is_thorough = false;  // the short pipeline leaves this step out
  bool is_hasty = false;     // see Editor
};

using Pipeline = std::vector<PipelineStep>;

// Without the passes of --disable-pass.
Pipeline default_pipeline(const Flags& flags);

// For the fast back end: the same without its thorough steps, and with less inlining.
Pipeline shortened(const Pipeline& pipeline, const Flags& flags);

class PipelineListener : public RewriteListener {
 public:
  // The graph has been swept. False ends the pipeline.
  virtual bool pass_finished(Graph& graph, std::string_view pass, size_t change_count, double milliseconds) = 0;
};

void run_pipeline(Graph& graph, const Pipeline& pipeline, const Flags& flags, PipelineListener* listener);

}  // namespace seafan
