// Restores SSA form after a value has been given more definitions, as when the code that computes it is copied.
//
// Only fixed nodes and Phis meet in new Phis. What floats on them, frame states and virtual objects included, is built
// again on the values that reach each use.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "ir/control_flow.h"

namespace seafan {

class SsaRepair {
 public:
  // `flow` is of the graph as it is now, with the new definitions in it. No read may float yet.
  SsaRepair(Graph& graph, const ControlFlow& flow);

  // Each use of `value` is to take whichever of it and its other definitions control has passed last. Both are fixed
  // nodes or Phis.
  void add_definition(Node value, Node other);
  // Makes only the Phis that a use needs. Call it once, within a rewrite.
  void run();

 private:
  using Blocks = std::set<uint32_t>;  // by index

  struct Variable {
    std::vector<Node> definitions;
    const Blocks* joins = nullptr;      // where different ones meet
    std::map<uint32_t, Node> at_start;  // by block
  };

  void find_frontiers();
  void mark_dependents();
  const Blocks& joins_of(Variable& variable);
  Node defined_in(const Variable& variable, const Block& block, uint32_t before_rank) const;
  Node reaching(Node value, const Block& block, uint32_t rank);
  Node rebuilt(Node value, const Block& block, uint32_t rank);
  void repair_block(const Block& block);

  Graph& graph_;
  const ControlFlow& flow_;
  std::map<Node, Variable> variables_;
  NodeMap<uint32_t> ranks_;  // within a block; a Phi's is 0
  NodeMap<bool> is_definition_;
  NodeMap<bool> is_dependent_;  // a variable, or what floats on one
  std::vector<Blocks> frontiers_;
  std::map<Blocks, Blocks> joins_;  // by the blocks of the definitions
  std::vector<Node> new_phis_;
  std::map<Node, Node> rebuilt_here_;                              // since the block's start or its last definition
  std::map<std::pair<Node, std::vector<Node>>, Node> rebuilt_on_;  // by the original and the new inputs
};

}  // namespace seafan
