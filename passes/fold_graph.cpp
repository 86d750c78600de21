// Applies the local rules of ir/fold.h to the whole graph until none is left, and takes the branches that they decide.
//
//   %boxed = BoxInt32 %i
//   %j = CheckSmi %boxed          =>    %sum = Int32Add %i, %i
//   %sum = Int32Add %j, %i
//
// It needs nothing, and runs between the other passes. Sound because each rule keeps its node's value, which
// `seafan-opt --prove` shows for those in rule files. A rewrite queues the node's users, so it ends at a fixpoint. In
// haste it starts only from the nodes that have changed since it last ran.
#include <ranges>
#include <utility>

#include "ir/fold.h"
#include "ir/op_groups.h"
#include "ir/rules/apply.h"
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// Rules look for these behind checks.
bool tells_much(Node origin) {
  constexpr OpSet kTelling{Op::Constant,   Op::Int32Constant, Op::Allocate, Op::JSCreateClosure, Op::BoxInt32,
                           Op::BoxFloat64, Op::BoxBool,       Op::TypeOf,   Op::StringFromCode};
  return kTelling.has(origin.op());
}

class Folder {
 public:
  explicit Folder(Editor& edit) : edit_(edit), is_queued_(edit.graph) {}

  // True if it cut off some code, whose Phis the next sweep will simplify.
  bool run() {
    const std::vector<Node> nodes = edit_.is_hasty ? edit_.graph.unfolded_nodes() : edit_.graph.nodes();
    pending_.reserve(nodes.size());
    for (Node node : nodes | std::views::reverse) {
      edit_.graph.set_folded(node);
      enqueue(node);
      if (edit_.is_hasty && refined_input(node) && tells_much(origin_of(node))) enqueue_users(node.uses());
    }
    while (!pending_.empty()) {
      const Node node = pending_.back();
      pending_.pop_back();
      is_queued_[node] = false;
      if (!node.is_removed()) visit(node);
    }
    return has_cut_code_;
  }

 private:
  void enqueue(Node node) {
    // No rule is about these, and they are most of a graph.
    if (node.value_count() == 0 || node.is(Op::FrameState) || node.info().exits == Exits::Generic) return;
    if (!std::exchange(is_queued_[node], true)) pending_.push_back(node);
  }

  // Rules look through checks and boxes, so the users of those may fold too.
  void enqueue_users(const std::vector<Use>& uses) {
    for (const Use& use : uses) {
      if (use.kind != EdgeKind::Value || use.user.is_removed() || use.user.is(Op::FrameState)) continue;
      enqueue(use.user);
      if (use.index == 0 && !use.user.is(Op::Phi) && unrefined(use.user) != use.user) enqueue_users(use.user.uses());
    }
  }

  void visit(Node node) {
    edit_.graph.set_folded(node);
    if (node.is(Op::Branch)) return visit_branch(node);
    if (cannot_pass(node)) return end_after(node);
    edit_.focus(node);
    const Folded folded = fold(edit_, node);
    if (!folded.replacement) return exchange_check(node);
    // Only a rewrite that is made brings more work, so refusals cannot keep a cycle of nodes in the queue.
    const std::vector<Use> uses = node.uses();
    if (edit_.replace(node, folded.replacement, folded.rule)) enqueue_users(uses);
  }

  void visit_branch(Node branch) {
    if (const auto known = as_bool(branch.value()))
      has_cut_code_ |= edit_.fold_branch(branch, *known, "known-condition");
  }

  void end_after(Node check) {
    if (check.next().is(Op::Deoptimize) || !edit_.rewrite(check, kCannotPassRule)) return;
    edit_.end_after(check);
    has_cut_code_ = true;
  }

  // The rules that make a check of their own, which fold() cannot.
  void exchange_check(Node node) {
    if (node.info().exits != Exits::Eager) return;
    const std::optional<rules::Match> match = rules::find_rule(edit_.flags, node, rules::Stage::InChain);
    if (!match) return;
    const std::vector<Use> uses = node.uses();
    if (rules::apply(edit_, node, *match)) enqueue_users(uses);
  }

  Editor& edit_;
  NodeMap<bool> is_queued_;
  std::vector<Node> pending_;
  bool has_cut_code_ = false;
};

}  // namespace

void fold_graph(Editor& edit) {
  while (Folder(edit).run()) edit.graph.sweep();
}

}  // namespace seafan
