// Drops the write barrier of a store whose value is never a pointer.
//
//   %v = BoxInt32 %i
//   StoreField<@x> %p, %v      =>    StoreField<@x, 1> %p, %v
//
// Sound because the collector needs to hear only of pointers from old cells to young ones. Stores into new objects need
// no rule here: escape analysis makes them part of the allocation.
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {

void eliminate_barriers(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if ((!node.is(Op::StoreField) && !node.is(Op::StoreElement)) || node.no_barrier()) continue;
    const Node value = node.value(node.value_count() - 1);
    if (value.rep() != Rep::Tagged || !is_known(value, TypeMask::Smi | TypeMask::Oddball | TypeMask::Hole)) continue;
    if (edit.rewrite(node, "value-is-no-pointer")) edit.graph.set_parameter(node, ParameterName::no_barrier, true);
  }
}

}  // namespace seafan
