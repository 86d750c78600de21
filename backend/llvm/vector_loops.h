// Finds the loops for which LLVM's vectorizer is worth its time.
#pragma once

#include "ir/schedule.h"

namespace seafan {

// Innermost loops over raw numbers that leave by one branch and call nothing.
std::vector<const LoopInfo*> find_vector_loops(const Schedule& schedule);

}  // namespace seafan
