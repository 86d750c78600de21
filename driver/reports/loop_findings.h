// Explains what the optimizer left in loops: generic ops, calls, allocations and checks.
#pragma once

#include "driver/reports/places.h"

namespace seafan {

class LoopFindings {
 public:
  // A pass says why it left a node of the compilation that is under way.
  void note_missed(Node node, const std::string& reason) { reasons_[node.id()] = reason; }
  // Replaces the findings of any earlier compilation of the same function or loop.
  void note_graph(Compilation& compilation);
  // One for each line and kind, from the latest compilation that has the line in a loop.
  std::vector<Finding> findings() const;

 private:
  struct Compiled {
    const FunctionInfo* function;
    std::optional<uint32_t> osr_offset;
    std::vector<Finding> findings;
  };

  std::map<NodeId, std::string> reasons_;
  std::vector<Compiled> compiled_;  // the oldest first
};

}  // namespace seafan
