// Where paths meet only to part again on the value that they brought, gives each path its own copy of the tests.
// Most then fold: the result of an inlined predicate, or the method that a polymorphic load found.
//
//   left:  Goto both                          left:  Goto yes
//   right: Goto both                    =>    right: Branch %c, yes, no
//   both:  %p = Phi true, %c
//          Branch %p, yes, no
//
// Sound because the tests are pure and nothing else stands between the Merge and them. It leaves a Merge that has
// several Phis, or whose Phi has other users: those would need new Phis further on.
#include <algorithm>

#include "ir/builder.h"
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

constexpr int kMaxTestDepth = 4;
constexpr size_t kMaxCopies = 24;

bool is_leaf(Node node) { return node.input_count() == 0 && !node.is_fixed(); }

// Whether it is computed from the Phi and constants alone.
bool is_test_of(Node test, Node phi, int depth = 0) {
  if (test == phi) return true;
  if (depth == kMaxTestDepth || test.info().placement != Placement::Pure || is_leaf(test)) return false;
  return std::ranges::all_of(test.values(),
                             [&](Node input) { return is_leaf(input) || is_test_of(input, phi, depth + 1); }) &&
         !std::ranges::all_of(test.values(), is_leaf);
}

bool only_decides(Node value, const std::vector<Node>& branches, int depth = 0) {
  return depth <= kMaxTestDepth && std::ranges::all_of(value.uses(), [&](const Use& use) {
           if (use.user.is(Op::Branch)) return std::ranges::count(branches, use.user) > 0;
           return use.user.info().placement == Placement::Pure && only_decides(use.user, branches, depth + 1);
         });
}

bool has_reads_tied(Node head) { return std::ranges::count(head.uses(), EdgeKind::Effect, &Use::kind) > 0; }

Node test_on(Editor& edit, Node test, Node phi, Node input) {
  if (test == phi) return input;
  if (is_leaf(test)) return test;
  std::vector<Node> values = test.values();
  for (Node& value : values) value = test_on(edit, value, phi, input);
  return edit.make(test.op(), values, test.parameters());
}

void thread(Editor& edit, Node merge) {
  const std::vector<Node> phis = merge.phis();
  if (phis.size() != 1) return;
  const Node phi = phis[0];
  std::vector<Node> branches;
  for (Node head = merge; head.next().is(Op::Branch) && is_test_of(head.next().value(), phi) && !has_reads_tied(head);
       head = head.next().successor(false)) {
    branches.push_back(head.next());
  }
  const std::vector<Node> inputs = phi.values();
  const auto is_telling = [](Node input) {
    return (is_leaf(input) && !input.is(Op::Parameter)) || input.is(Op::BoxBool) || input.rep() == Rep::Bool;
  };
  if (branches.empty() || branches.size() * inputs.size() > kMaxCopies || std::ranges::none_of(inputs, is_telling))
    return;
  if (!only_decides(phi, branches) || !edit.rewrite(branches[0], "thread-branch")) return;

  // One for each true side, then one for where all tests fail.
  std::vector<Join> outcomes(branches.size() + 1);
  for (size_t edge = 0; edge < inputs.size(); ++edge) {
    Builder build(edit, merge.control(edge));
    for (size_t i = 0; i < branches.size(); ++i) {
      const Node otherwise =
          build.branch(test_on(edit, branches[i].value(), phi, inputs[edge]), branches[i].likelihood());
      build.jump(outcomes[i]);
      build.set_control(otherwise);
    }
    build.jump(outcomes.back());
  }
  edit.graph.remove(merge);
  for (size_t i = 0; i < outcomes.size(); ++i) {
    Builder build(edit, {});
    build.bind(outcomes[i]);
    edit.graph.move_successor(i < branches.size() ? branches[i].successor(true) : branches.back().successor(false),
                              build.control());
  }
}

}  // namespace

void thread_branches(Editor& edit) {
  for (Node node : edit.graph.nodes_of(Op::Merge)) {
    if (!node.is_removed() && node.next().is(Op::Branch)) thread(edit, node);
  }
}

}  // namespace seafan
