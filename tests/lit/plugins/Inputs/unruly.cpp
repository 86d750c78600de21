// Passes that fail in each of the ways that --bisect must tell apart.
#include "passes/plugin.h"

using namespace seafan;

static void need_permission(Editor& edit) {
  if (!edit.rewrite(edit.graph.start(), "cannot-take-no")) std::abort();
}

static void spin(Editor& edit) {
  for (const volatile bool spins = edit.rewrite(edit.graph.start(), "spins"); spins;) continue;
}

static void return_unboxed(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if (node.is(Op::Return) && edit.rewrite(node, "forgets-box")) edit.graph.set_input(node, 0, edit.int32(1));
  }
}

// Stands in for a wrong fold: the graph goes wrong if, and only if, a node is folded as it is made.
static void trust_fold(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if (!node.is(Op::Return)) continue;
    edit.focus(node);
    if (const auto sum = as_int32(edit.make(Op::Int32Add, {edit.int32(40), edit.int32(2)})))
      edit.graph.set_input(node, 0, edit.number(*sum));
  }
}

// Slowly, so that its list of rewrites stays short.
static void dither(Editor& edit) {
  while (edit.rewrite(edit.graph.start(), "dithers")) {
    for (volatile int turn = 0; turn < 1'000'000;) turn = turn + 1;
  }
}

SEAFAN_PLUGIN(passes) {
  passes.add({"need-permission", "aborts if its rewrite is refused", need_permission});
  passes.add({"spin", "never ends once it has made a rewrite", spin});
  passes.add({"forget-box", "leaves a graph that is not valid", return_unboxed});
  passes.add({"trust-fold", "returns what a new node folds to", trust_fold});
  passes.add({"dither", "rewrites for as long as it may", dither});
}
