// What a back end tells of the code that it makes.
#pragma once

#include <string>
#include <vector>

#include "ir/graph.h"

namespace seafan {

// For --print-llvm, --print-code, the viewer and the sampler, made only if asked for.
struct Listings {
  bool wants_llvm = false;
  bool wants_assembly = false;
  bool wants_origins = false;
  std::string llvm;      // each instruction that comes from a node ends in `; #ID`
  std::string assembly;  // in Turbolizer's line format, likewise with `;; #ID`
  // In order: from each offset on, the machine code comes from that node, or from none if it is 0.
  std::vector<std::pair<uint32_t, NodeId>> origins;
  double milliseconds = 0;  // that making them took

  bool wants_any() const { return wants_llvm || wants_assembly || wants_origins; }
};

}  // namespace seafan
