// Finds the runs of comparisons that one indirect jump can stand for.
#pragma once

#include "backend/fast/low_code.h"

namespace seafan::fast {

struct JumpTable {
  int32_t lowest = 0;
  std::vector<const Block*> targets;  // for each value from the lowest on; empty if there is no table
  const Block* otherwise = nullptr;
  std::vector<const Block*> skipped;  // the blocks of the other comparisons
};

// For the Branch that ends the block.
JumpTable jump_table_from(const LowCode& code, const LowBlock& first);

}  // namespace seafan::fast
