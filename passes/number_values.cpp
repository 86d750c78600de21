// Global value numbering: merges floating nodes that compute the same, and drops a check or a branch that a dominating
// one has already made.
//
//   %a = CheckSmi %x               %a = CheckSmi %x
//   %b = CheckSmi %x         =>    %sum = Int32Add %a, %a
//   %sum = Int32Add %a, %b
//
// Sound because what is merged depends on its inputs alone, and those are the same nodes, proofs included. Whatever
// reads memory is left to eliminate-loads, until float-reads has made the state of memory an input.
#include <algorithm>
#include <cmath>

#include "ir/control_flow.h"
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// A fixed node stands for an equal one that it dominates, so it does not matter what else was known of their inputs,
// unless the result hands that on. A bound is kept as it is, since it says whose length it is.
Node key_input(Node node, size_t index) {
  const bool is_bound = index == 1 && refined_input(node);
  return node.is_fixed() && node.rep() != Rep::Tagged && !is_bound ? unrefined(node.value(index)) : node.input(index);
}
size_t key_input_count(Node node) { return node.is_fixed() ? node.value_count() : node.input_count(); }

size_t hash_of(Node node) {
  auto hash = static_cast<size_t>(node.op());
  for (Parameter parameter : node.parameters()) hash = mix_hash(hash, parameter.bits);
  for (size_t i = 0; i < key_input_count(node); ++i) hash = mix_hash(hash, key_input(node, i).id());
  return hash;
}

bool computes_the_same(Node a, Node b) {
  if (a.op() != b.op() || a.parameters() != b.parameters() || a.input_count() != b.input_count()) return false;
  for (size_t i = 0; i < key_input_count(a); ++i) {
    if (key_input(a, i) != key_input(b, i)) return false;
  }
  return true;
}

bool is_numbered(Node node) {
  if (!node.is_fixed()) return node.input_count() > 0 && !node.is(Op::FrameState) && !node.is(Op::VirtualObject);
  const bool is_check =
      node.info().placement == Placement::Fixed && node.info().exits == Exits::Eager && !node.writes();
  if (!node.is(Op::Refine)) return (is_check && !node.reads()) || node.is(Op::RefineBounds);
  // Two nodes are equal only if their proofs are. These may hold their users in place for a reason that they do not
  // state.
  return std::isinf(node.min()) && node.mask() != TypeMask::Any;
}

// Blocks come in source order, so what dominates a node is seldom far back. Each case of a large switch may have the
// same check, and looking at them all would be quadratic.
constexpr int kMostLookedAt = 32;

class ValueNumbering {
 public:
  explicit ValueNumbering(Editor& edit)
      : edit_(edit), flow_(edit.control_flow()), before_(edit.graph), last_branch_on_(edit.graph) {}

  void run() {
    for (Node node : inputs_first_order(edit_.graph, flow_)) {
      if (node.is_removed()) continue;
      if (node.is(Op::Branch)) {
        decide_branch(node);
      } else if (is_numbered(node)) {
        number(node);
      }
    }
  }

 private:
  void number(Node node) {
    NodeId& latest =
        latest_.entry(hash_of(node), [&](NodeId id) { return computes_the_same(edit_.graph.node(id), node); });
    Node earlier = latest == IdTable<NodeId>::kAbsent ? Node() : edit_.graph.node(latest);
    before_[node] = earlier;
    for (int count = 0; earlier && count < kMostLookedAt; ++count, earlier = before_[earlier]) {
      if (node.is_fixed() && !flow_.block_of(earlier)->dominates(*flow_.block_of(node))) continue;
      if (!computes_the_same(earlier, node)) continue;
      edit_.replace(node, earlier, node.is_fixed() ? "repeated-check" : "repeated-value");
      return;
    }
    latest = node.id();
  }

  void decide_branch(Node branch) {
    const Block& block = *flow_.block_of(branch);
    const bool is_negated = branch.value().is(Op::Not);
    Node& latest = last_branch_on_[is_negated ? branch.value().value() : branch.value()];
    Node earlier = before_[branch] = latest;
    for (int count = 0; earlier && count < kMostLookedAt / 2; ++count, earlier = before_[earlier]) {
      const std::vector<Block*>& arms = flow_.block_of(earlier)->successors;
      const bool went_true = arms[0]->dominates(block);
      if (!went_true && !arms[1]->dominates(block)) continue;
      edit_.fold_branch(branch, went_true == (is_negated == earlier.value().is(Op::Not)), "repeated-branch");
      return;
    }
    latest = branch;
  }

  Editor& edit_;
  const ControlFlow& flow_;
  IdTable<NodeId> latest_;  // of the nodes that compute one thing
  NodeMap<Node> before_;    // the one before it that computes the same, or branches on the same
  NodeMap<Node> last_branch_on_;
};

}  // namespace

void number_values(Editor& edit) { ValueNumbering(edit).run(); }

}  // namespace seafan
