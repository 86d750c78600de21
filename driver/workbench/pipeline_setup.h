// The passes and the pipeline that the flags ask for: plugins, --passes and --disable-pass.
#pragma once

#include <deque>
#include <string>

#include "driver/plugins/additions.h"
#include "passes/pipeline.h"

namespace seafan {

struct UsageError {
  std::string message;
};

class PipelineSetup {
 public:
  // Throws a UsageError, also for any other flag that names a pass wrongly.
  explicit PipelineSetup(const Flags& flags);
  PipelineSetup(const PipelineSetup&) = delete;

  const Pipeline& pipeline(bool is_quick = false) const { return is_quick ? quick_pipeline_ : pipeline_; }
  const PluginAdditions& additions() const { return additions_; }
  // For --list-passes.
  std::string describe() const;

 private:
  std::deque<Pass> passes_;
  PluginAdditions additions_;
  Pipeline pipeline_;
  Pipeline quick_pipeline_;
};

// "fold#2" is the second run of fold in a compilation.
struct PassRun {
  explicit PassRun(std::string_view text);

  std::string_view pass;
  size_t number = 0;  // 0 if none is given
};

}  // namespace seafan
