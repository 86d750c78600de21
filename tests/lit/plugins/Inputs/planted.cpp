// Wrong rewrites of different kinds, for --bisect, --reduce and seafan-fuzz to find.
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

static void trust_index(Editor& edit, Node node) {
  if (node.is(Op::CheckBounds)) edit.replace(node, node.value(), "always-within-bounds");
}

static void lose_minus_zero(Editor& edit, Node node) {
  if (node.is(Op::CheckedInt32Mul) && node.parameter<bool>() && edit.rewrite(node, "zero-is-zero"))
    edit.graph.set_parameter(node, 0, false);
}

static void forget_assumptions(Editor& edit) {
  if (edit.rewrite(edit.graph.start(), "nothing-changes")) edit.graph.assumptions.clear();
}

static void loop_forever(Editor& edit, Node node) {
  if (!node.is(Op::Int32Add) || as_int32(node.right()) != 1 || !edit.rewrite(node, "step-is-zero")) return;
  edit.graph.set_input(node, 1, edit.int32(0));
}

// Stands in for a wrong lowering.
static void wrap_natively(Editor& edit, Node node) {
  if (node.is(Op::CheckedInt32Add) && edit.rewrite(node, "innocent") && edit.flags.backend != "graph")
    edit.substitute(node, edit.make(Op::Int32Add, node.values()));
}

static void crash(Editor& edit, Node node) {
  if (node.is(Op::Float64Sqrt) && edit.rewrite(node, "gives-up")) std::abort();
}

SEAFAN_PLUGIN(passes) {
  passes.add({"wrap-around", "drops overflow checks", everywhere<wrap_around>});
  passes.add({"zero-product", "forgets NaN and -0", everywhere<zero_product>});
  passes.add({"trust-shape", "drops shape checks", everywhere<trust_shape>});
  passes.add({"lose-store", "drops stores", everywhere<lose_store>});
  passes.add({"trust-index", "drops bounds checks", everywhere<trust_index>});
  passes.add({"lose-minus-zero", "drops the check of a product for -0", everywhere<lose_minus_zero>});
  passes.add({"forget-assumptions", "keeps code after a prototype or a constant has changed", forget_assumptions});
  passes.add({"loop-forever", "stops counters", everywhere<loop_forever>});
  passes.add({"wrap-natively", "drops overflow checks from native code alone", everywhere<wrap_natively>});
  passes.add({"crash", "aborts at a square root", everywhere<crash>});
}
