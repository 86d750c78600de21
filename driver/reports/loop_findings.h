// Explains what the optimizer left in loops: generic ops, calls, allocations and checks.
#pragma once

#include "driver/reports/places.h"

namespace seafan {

class LoopFindings {
 public:
  void forget_remarks() { reasons_.clear(); }
  // A pass says why it left a node of the compilation that is under way.
  void note_missed(Node node, const std::string& reason) { reasons_[node.id()] = reason; }
  void note_graph(Compilation& compilation);
  // What that node is, if it was left in a loop.
  std::optional<Finding::Kind> kind_of(uint32_t compilation, NodeId node) const;
  // One for each line and kind, from the compilation in which its nodes took the most time, or else the latest.
  std::vector<Finding> findings(const std::map<uint32_t, CompilationSummary>& compilations) const;

 private:
  struct Compiled {
    std::vector<Finding> findings;
    std::map<NodeId, size_t> finding_of;
  };

  std::map<NodeId, std::string> reasons_;
  std::map<uint32_t, Compiled> compiled_;  // by id
};

}  // namespace seafan
