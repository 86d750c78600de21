// The control skeleton: the chains as basic blocks, with dominators and the loop tree. Floating nodes are in no block.
#pragma once

#include <memory>
#include <vector>

#include "ir/graph.h"

namespace seafan {

struct LoopInfo;

struct Block {
  uint32_t index = 0;  // in ControlFlow::blocks()
  Node head;
  // The head, the fixed nodes, and the tail if there is one; else the block runs into a Merge or Loop.
  std::vector<Node> nodes;
  std::vector<Block*> predecessors;  // in the order of the head's control inputs
  std::vector<Block*> successors;    // for a Branch: true, then false
  Block* dominator = nullptr;
  // A dominator further up, so spaced that any one is reached in a logarithmic number of steps. The entry has itself.
  Block* far_dominator = nullptr;
  std::vector<Block*> dominated;
  uint32_t dominator_depth = 0;
  uint32_t dominator_entry = 0;  // numbers from a walk of the dominator tree
  uint32_t dominator_exit = 0;
  LoopInfo* loop = nullptr;  // the innermost
  AliasSet writes = alias::None;
  AliasSet writes_before = alias::None;  // on any way from the end of its dominator to its head
  bool is_cold = false;     // it is reached only by unlikely branches, or leads only to deoptimizations and throws
  uint32_t edge_index = 0;  // which predecessor it is of the Merge or Loop that it runs into

  size_t index_of(const Block& predecessor) const { return predecessor.edge_index; }
  bool dominates(const Block& other) const {
    return dominator_entry <= other.dominator_entry && other.dominator_exit <= dominator_exit;
  }
};

struct LoopInfo {
  Block* header = nullptr;
  LoopInfo* parent = nullptr;
  std::vector<LoopInfo*> children;
  uint32_t depth = 1;
  uint32_t end = 0;               // its blocks, those of inner loops included, are [header->index, end)
  AliasSet writes = alias::None;  // of all its nodes

  Block* preheader() const { return header->predecessors[0]; }
  Block* latch() const { return header->predecessors[1]; }
  bool contains(const Block& block) const { return header->index <= block.index && block.index < end; }
};

// A snapshot of a swept graph, which Editor::control_flow keeps from pass to pass. It stays usable while a pass adds,
// moves or removes nodes within chains, though it does not learn of them.
class ControlFlow {
 public:
  // Without writes, those of blocks and loops are left empty.
  explicit ControlFlow(Graph& graph, bool finds_writes = true);

  // In reverse post-order, with each loop's blocks together, and in source order where that is free.
  const std::vector<Block*>& blocks() const { return order_; }
  // Inner loops before the loops around them.
  const std::vector<LoopInfo*>& loops() const { return loop_order_; }
  // Of a fixed node or a Phi; else null.
  Block* block_of(Node node) const { return block_of_[node]; }
  // For a pass that has moved or added a fixed node.
  void set_block_of(Node node, Block* block) { block_of_[node] = block; }

 private:
  void find_blocks(Graph& graph);
  void find_loops();
  void find_writes();

  std::unique_ptr<Block[]> blocks_;
  std::vector<std::unique_ptr<LoopInfo>> loops_;
  std::vector<Block*> order_;
  std::vector<LoopInfo*> loop_order_;
  NodeMap<Block*> block_of_;
};

// Of the Branch that ends the block: what coldness says, or else its own parameter.
Likelihood likelihood_of_branch(const Block& block);
Block* common_dominator(Block* a, Block* b);

// Appends nodes to a list, each once and after the inputs that it has not yet appended. It does not look into Phis.
class InputsFirstWalk {
 public:
  explicit InputsFirstWalk(const Graph& graph) : seen_(graph) {}

  void append(Node root, std::vector<Node>& list) {
    if (!seen_[root]) append_unseen(root, list);
  }

 private:
  void append_unseen(Node root, std::vector<Node>& list);

  NodeMap<bool> seen_;
  std::vector<std::pair<Node, size_t>> path_;
};

// Every node of the graph that the control flow uses, each after its inputs, except that a Phi comes with its head.
std::vector<Node> inputs_first_order(Graph& graph, const ControlFlow& flow);

}  // namespace seafan
