// The text of --prof.
#pragma once

#include <string>

#include "viz/report.h"

namespace seafan {

// A line for each function that was sampled, the hottest first, with its samples by tier; then the totals.
std::string flat_profile(const RunReport& report);

}  // namespace seafan
