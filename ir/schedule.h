// Global code motion: gives every floating node a place in a block.
#pragma once

#include <vector>

#include "ir/control_flow.h"

namespace seafan {

// A floating node, and the fixed node that was the last when it was made.
struct Anchored {
  Node node;
  Node anchor;
};

// A node goes as late as it can, then out of as many loops as it can; a floating read stays ahead of the next write of
// its class. Parameters stay at the entry.
class Schedule {
 public:
  explicit Schedule(Graph& graph);
  // Far quicker: leaves each node where it was made, in that order. Only nodes_of is of use then, and it omits
  // constants and what describes exits.
  Schedule(Graph& graph, std::span<const Anchored> made);

  const ControlFlow& flow() const { return *flow_; }
  // The head, its Phis, then every other node after its inputs, with any tail last.
  const std::vector<Node>& nodes_of(const Block& block) const { return nodes_[block.index]; }
  Block* block_of(Node node) const { return block_of_[node]; }
  // A Pure node that only exits need: frame states, virtual objects and what feeds nothing else. A back end computes
  // it at each exit that needs it, not where it is placed.
  bool is_for_exits_only(Node node) const { return for_exits_only_[node]; }

 private:
  void place_early(const std::vector<Node>& order);
  void place_late(const std::vector<Node>& order);
  void order_within_blocks(Graph& graph, const std::vector<Node>& order);

  std::shared_ptr<const ControlFlow> flow_;
  std::vector<std::vector<Node>> nodes_;
  NodeMap<Block*> block_of_;
  NodeMap<bool> for_exits_only_;
};

}  // namespace seafan
