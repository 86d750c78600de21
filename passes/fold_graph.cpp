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
  void enqueue_users(const std::vector<Use>& uses) {
    for (const Use& use : uses) {
      if (use.kind != EdgeKind::Value || use.user.is_removed() || use.user.is(Op::FrameState)) continue;
      enqueue(use.user);
      if (use.index == 0 && !use.user.is(Op::Phi) && unrefined(use.user) != use.user) enqueue_users(use.user.uses());
    }
  }

  void visit(Node node) {
    if (node.is(Op::Branch)) return visit_branch(node);
    if (cannot_pass(node)) return end_after(node);
    if (node.is(Op::CheckSmi) && unrefined(node.value()).is(Op::BoxFloat64)) {
      return check_input_instead(node, Op::CheckFloat64IsInt32, 1, "check-without-boxing");
    }
    if (node.is(Op::CheckFloat64IsInt32) && node.value().is(Op::Uint32ToFloat64)) {
      return check_input_instead(node, Op::CheckUint32IsInt32, 0, "check-sign-bit");
    }
    edit_.focus(node);
    const Folded folded = fold(edit_, node);
    if (!folded.replacement) return;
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

  // For a check of a conversion that can be made on what was converted.
  void check_input_instead(Node check, Op op, int parameter, std::string_view rule) {
    if (!edit_.rewrite(check, rule)) return;
    enqueue_users(check.uses());
    Splice splice(edit_, check);
    const Node integer = splice.add(op, {unrefined(check.value()).value()}, {parameter});
    if (check.is_hoisted() && integer.is(op)) edit_.graph.set_hoisted(integer);
    enqueue(integer);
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
