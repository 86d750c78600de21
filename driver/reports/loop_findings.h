// Explains what the optimizer left in loops: generic ops, calls, allocations and checks.
#pragma once

#include "driver/reports/places.h"

namespace seafan {

class LoopFindings {
 public:
  void start_compilation() { reasons_.clear(); }
  // A pass says why it left a node of the compilation that is under way.
  void note_missed(Node node, const std::string& reason) { reasons_[node.id()] = reason; }
  // Replaces the findings of any earlier compilation of the same function or loop.
  void note_graph(Compilation& compilation);
  // One for each line and kind, from the compilation in which the line's loop took the most time.
  std::vector<Finding> findings(const std::map<uint32_t, CompilationSummary>& compilations) const;

 private:
  struct Compiled {
    const FunctionInfo* function;
    std::optional<uint32_t> osr_offset;
    uint32_t id;
    std::vector<Finding> findings;
    // The header of the innermost loop of each node that is in one.
    std::map<NodeId, NodeId> loop_of;
  };

  std::map<NodeId, std::string> reasons_;
  std::vector<Compiled> compiled_;  // the oldest first
};

}  // namespace seafan
