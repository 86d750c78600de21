// Applies the local rules of ir/fold.h to the whole graph until none is left, and takes the branches that they decide.
#include <utility>

#include "ir/builder.h"
#include "ir/control_flow.h"
#include "ir/fold.h"
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

class Folder {
 public:
  explicit Folder(Editor& edit) : edit_(edit), is_queued_(edit.graph) {}

  // True if it cut off some code, whose Phis the next sweep will simplify.
  bool run() {
    const std::vector<Node> nodes = edit_.graph.nodes();
    for (auto at = nodes.rbegin(); at != nodes.rend(); ++at) enqueue(*at);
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
    if (!std::exchange(is_queued_[node], true)) pending_.push_back(node);
  }

  // Rules look through checks and boxes, so the users of those may fold too.
  void enqueue_users(Node node) {
    for (const Use& use : node.uses()) {
      if (use.kind != EdgeKind::Value || use.user.is(Op::FrameState)) continue;
      enqueue(use.user);
      if (use.index == 0 && !use.user.is(Op::Phi) && unrefined(use.user) != use.user) enqueue_users(use.user);
    }
  }

  void visit(Node node) {
    if (node.is(Op::Branch)) return visit_branch(node);
    if (node.is(Op::CheckSmi) && unrefined(node.value()).is(Op::BoxFloat64)) return check_without_boxing(node);
    edit_.focus(node);
    const Folded folded = fold(edit_, node);
    if (!folded.replacement) return;
    enqueue_users(node);
    edit_.replace(node, folded.replacement, folded.rule);
  }

  void visit_branch(Node branch) {
    if (const auto known = as_bool(branch.value()))
      has_cut_code_ |= edit_.fold_branch(branch, *known, "known-condition");
  }

  void check_without_boxing(Node check) {
    if (!edit_.rewrite(check, "check-without-boxing")) return;
    enqueue_users(check);
    Splice splice(edit_, check);
    const Node integer = splice.add(Op::CheckFloat64IsInt32, {unrefined(check.value()).value()}, {1});
    if (check.is_hoisted() && integer.is(Op::CheckFloat64IsInt32)) edit_.graph.set_hoisted(integer);
    splice.finish(integer);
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
