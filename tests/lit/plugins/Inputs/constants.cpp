// Makes every function return a constant, written in one of the ways that the API allows.
#include "passes/plugin.h"

using namespace seafan;

static Node described(Editor& edit, const ConstantFact& fact) { return edit.constant(edit.facts.add(fact)); }

static Node constant(Editor& edit, int64_t way) {
  switch (way) {
    case 0: return edit.make(Op::Float64Constant, {}, {7});
    case 1: return edit.make(Op::Int32Constant, {}, {7.0});
    case 2: return edit.make(Op::Constant, {}, {7});
    case 3: return edit.graph.leaf(Op::Constant, 7.0);
    case 4: return edit.graph.add(Op::Float64Constant, {}, {7U});
    case 5: return edit.graph.add(Op::Float64Constant, {}, edit.int32(7).parameters());
    case 6: return edit.float64(edit.int32(7).parameter<double>());
    case 7: return described(edit, {.type = TypeMask::Double, .number = 7});
    case 8: return described(edit, {.type = TypeMask::InternedString, .text = "7"});
    case 9: edit.graph.set_parameter(edit.float64(7), 0, 8); return edit.float64(7);
    case 10: return edit.make(Op::Constant, {}, {true});
    case 11:
      return edit.make(Op::SameWord, {described(edit, {.type = TypeMask::Null}), edit.constant(ConstantId::Null)});
    // The function returns this very string.
    case 12:
      for (Node node : edit.graph.nodes()) {
        if (node.is(Op::Return)) return edit.make(Op::SameWord, {node.value(), edit.string("unchanged")});
      }
      return {};
    case 13: return edit.make(Op::Int32Constant, {}, {0.5});
    case 14: return edit.make(Op::Float64Constant, {}, {edit.facts.number(7)});
    default: return described(edit, {.type = TypeMask::OtherObject, .text = "thing"});
  }
}

static void return_constant(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if (node.is(Op::Return) && edit.rewrite(node, "return-constant"))
      edit.graph.set_input(node, 0, edit.box(constant(edit, edit.options.at("way"))));
  }
}

SEAFAN_PLUGIN(passes) { passes.add({"constant", "returns a constant", return_constant, {{"way", 0}}}); }
