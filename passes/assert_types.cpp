// Makes the code abort if a value that a fixed node takes lies outside the type that the typer gave it there.
#include "ir/typer.h"
#include "passes/pipeline.h"

namespace seafan {

void assert_types(Editor& edit) {
  const ControlFlow flow(edit.graph);
  const Typer typer(edit.graph, flow);
  for (const Block* block : flow.blocks()) {
    for (Node node : block->nodes) {
      for (Node value : node.values()) {
        if (value.rep() == Rep::Bool || value.rep() == Rep::Word || value.input_count() == 0) continue;
        const Type type = typer.type_in(value, *block);
        if (type == Type::of(TypeMask::Any) || !edit.rewrite(node, "assert-type")) continue;
        const Parameters parameters{type.mask, type.range.min, type.range.max, type.number_flags()};
        edit.graph.link_before(edit.graph.add(Op::AssertType, {value}, parameters), node);
      }
    }
  }
}

}  // namespace seafan
