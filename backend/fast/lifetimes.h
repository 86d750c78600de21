// When each value is needed.
#pragma once

#include <vector>

#include "backend/fast/low_code.h"

namespace seafan::fast {

// What the usual paths of one loop do, without those of its inner loops.
struct LoopUsage {
  std::vector<ValueId> invariants;  // made before it and used in it, in the order of use
  RegisterSet clobbers = 0;
  Time last_exit = 0;  // on any path
};

// Sets each value's block, start, end and first use, and each operand's next use. A lifetime has no holes: it runs from
// where the value is made to its last use, or to the end of a loop around that use. Gives a LoopUsage for each block,
// which is empty but at a loop's header.
std::vector<LoopUsage> find_lifetimes(LowCode& code);

// Gives a slot to each value that needs one. Values whose lifetimes do not overlap share theirs.
void assign_slots(LowCode& code);

}  // namespace seafan::fast
