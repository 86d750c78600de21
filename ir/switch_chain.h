// Finds the runs of comparisons that a back end can make a jump table of.
#pragma once

#include <vector>

#include "ir/control_flow.h"

namespace seafan {

// Blocks that each end by comparing the same Int32 with another constant, and go on to the next if it differs. All but
// the first have nothing fixed before that.
struct SwitchChain {
  struct Case {
    const Block* block;
    int32_t label;
  };

  Node selector;
  std::vector<Case> cases;  // empty unless they are enough to be worth a table

  const Block& otherwise() const { return *cases.back().block->successors[1]; }
};

SwitchChain switch_chain_from(const Block& first);

}  // namespace seafan
