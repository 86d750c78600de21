// Uses every way of placing a pass.
#include "passes/plugin.h"

using namespace seafan;

static void return_option(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if (!node.is(Op::Return) || !edit.rewrite(node, "return-option")) continue;
    edit.graph.set_input(node, 0, edit.number(static_cast<double>(edit.options.at("value"))));
  }
}

static void return_unboxed(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if (node.is(Op::Return) && edit.rewrite(node, "forget-box")) edit.graph.set_input(node, 0, edit.int32(1));
  }
}

SEAFAN_PLUGIN(passes) {
  const auto idle = [](Editor&) {};
  passes.add({"answer", "returns its option", return_option, {{"value", 42}}});
  passes.add({"breaker", "leaves a graph that is not valid", return_unboxed});
  passes.add_first({"opening", "does nothing", idle});
  passes.add_before("inline", {"ahead", "does nothing", idle});
  passes.add_after("escape-analysis", {"behind", "does nothing", idle});
  passes.add_last({"closing", "does nothing", idle});
  passes.replace({"fold", "no longer folds", idle});
}
