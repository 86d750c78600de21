// Turns the sampler's tree, which has a node for each bytecode, into one with a node for each function.
#pragma once

#include "driver/reports/profile.h"
#include "viz/report.h"

namespace seafan {

// For the page. The collector and the parser stand under the function that set them off.
std::vector<CallTreeNode> call_tree(const Profile& profile);
// For --cpu-prof. As DevTools expects, the collector stands under the root, and a wait is a sample too.
TimedProfile timed_profile(const Profile& profile);

}  // namespace seafan
