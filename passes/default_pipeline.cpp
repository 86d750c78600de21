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
  add(pipeline, {"fold"});
  return pipeline;
}

}  // namespace seafan
