// The language of --passes: `fold,repeat(speculate,inline<max-inlining-levels=2>),default`.
#pragma once

#include <deque>
#include <string>

#include "passes/pipeline.h"

namespace seafan {

// Throws a UsageError that suggests another name. `flag` is the one that gave the name.
const Pass& pass_named(const std::deque<Pass>& passes, std::string_view name, std::string_view flag);

// Throws a UsageError. `standard` is what "default" stands for.
Pipeline parse_pipeline(std::string_view text, const std::deque<Pass>& passes, const Pipeline& standard,
                        const Flags& flags);
// Without parameters.
std::string print_pipeline(const Pipeline& pipeline);

}  // namespace seafan
