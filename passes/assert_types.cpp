// Makes the code abort if a value that a fixed node takes lies outside the type that the typer gave it there, or if a
// RefineShape or RefineBounds promises what is not so.
//
//   %byte = Int32And %i, 255           %byte = Int32And %i, 255
//   CheckBounds %byte, %n        =>    AssertType<Smi, 0, 255> %byte
//                                      CheckBounds %byte, %n
//
// It changes no result of a sound graph. --verify-types runs it after every pass that relies on types.
#include "ir/typer.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

void assert_promise(Editor& edit, Node promise) {
  if (!edit.rewrite(promise, "assert-promise")) return;
  const Op test = promise.is(Op::RefineShape) ? Op::HasShape : Op::Uint32LessThan;
  const Node holds = edit.graph.add(test, promise.values(), promise.parameters());
  if (holds.is_fixed()) edit.graph.link_before(holds, promise);
  const Node bit = edit.make(Op::Select, {holds, edit.int32(1), edit.int32(0)}, {Rep::Int32});
  edit.graph.link_before(edit.graph.add(Op::AssertType, {bit}, {TypeMask::Smi, 1.0, 1.0}), promise);
}

}  // namespace

void assert_types(Editor& edit) {
  const ControlFlow& flow = edit.control_flow();
  const Typer typer(edit.graph, flow);
  for (const Block* block : flow.blocks()) {
    for (Node node : block->nodes) {
      if (node.is(Op::RefineShape) || node.is(Op::RefineBounds)) assert_promise(edit, node);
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
