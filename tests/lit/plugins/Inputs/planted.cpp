// Wrong rewrites of different kinds, for --bisect and --reduce to find.
#include "passes/plugin.h"

using namespace seafan;

template <void (*rule)(Editor&, Node)>
static void everywhere(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if (!node.is_removed()) rule(edit, node);
  }
}

static void wrap_around(Editor& edit, Node node) {
  if (node.is(Op::CheckedInt32Add)) edit.replace(node, edit.make(Op::Int32Add, node.values()), "never-overflows");
}

static void zero_product(Editor& edit, Node node) {
  if (node.is(Op::Float64Mul) && as_number(node.right()) == 0.0) edit.replace(node, node.right(), "times-zero");
}

static void trust_shape(Editor& edit, Node node) {
  if (node.is(Op::CheckShape)) edit.replace(node, node.value(), "shape-never-changes");
}

static void lose_store(Editor& edit, Node node) {
  if (node.is(Op::StoreField)) edit.remove(node, "nobody-reads-it");
}

static void loop_forever(Editor& edit, Node node) {
  if (!node.is(Op::Int32Add) || as_int32(node.right()) != 1 || !edit.rewrite(node, "step-is-zero")) return;
  edit.graph.set_input(node, 1, edit.int32(0));
}

static void crash(Editor& edit, Node node) {
  if (node.is(Op::Float64Sqrt) && edit.rewrite(node, "gives-up")) std::abort();
}

SEAFAN_PLUGIN(passes) {
  passes.add({"wrap-around", "drops overflow checks", everywhere<wrap_around>});
  passes.add({"zero-product", "forgets NaN and -0", everywhere<zero_product>});
  passes.add({"trust-shape", "drops shape checks", everywhere<trust_shape>});
  passes.add({"lose-store", "drops stores", everywhere<lose_store>});
  passes.add({"loop-forever", "stops counters", everywhere<loop_forever>});
  passes.add({"crash", "aborts at a square root", everywhere<crash>});
}
