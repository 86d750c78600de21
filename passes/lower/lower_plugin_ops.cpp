// The ops that plugins define, and the Probe that calls them.
#include "ir/misuse.h"
#include "passes/lower/lowering.h"
#include "passes/lower/plugin_ops.h"

namespace seafan::lowering {

// A back end would crash on what is refused here, far from the cause.
Node Lowering::lower_plugin_op(Node node) {
  const auto refuse = [&](std::string_view fault) {
    refuse_misuse(fmt::format("the lowering of {} {}", node.info().name, fault));
  };
  const NodeId first_made = graph_.id_limit();
  const Node result = lowering_of(node.op())(*this, node);
  for (NodeId id = first_made; id < graph_.id_limit(); ++id) {
    const Node made = graph_.node(id);
    const bool is_address =
        made.is(Op::Address) || made.is(Op::ShapeAddress) || made.is(Op::ShapeNumber) || made.is(Op::FunctionCell);
    if (made.info().level != Level::Machine && !(is_address && !target_))
      refuse(fmt::format("made a {}, which is no machine op", made.info().name));
    if (made.info().can_throw()) refuse("calls JavaScript");
    if (made.info().can_exit() && !node.info().is_check()) refuse("may exit, but the op is no check");
  }
  if (node.rep() == Rep::None) return {};
  if (!result || result == node || result.rep() != node.rep()) refuse("gives no result of the op's representation");
  return result;
}

LOWER(Probe) {
  for (Node value : node.values()) call(Helper::probe_value, {box(value)});
  return call(Helper::probe, {int32(probe_key(node.facts()[node.text()])), int32(node.index())});
}

}  // namespace seafan::lowering
