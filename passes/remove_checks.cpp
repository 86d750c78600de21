// Takes the checks that --unsafe-remove-checks names to pass, which shows the most that proving them could gain.
//
//   %i = CheckSmi %x        =>    %smi = Refine<Smi> %x
//                                 %i = UnboxInt32 %smi
//
// NOT SOUND: where a check would have failed, the program goes on with a wrong value, or crashes. It runs late, so that
// the other passes see the usual graph, and it leaves the checks of a bytecode whose guesses are known to have failed.
#include <algorithm>

#include "ir/builder.h"
#include "passes/check_kinds.h"
#include "passes/pipeline.h"
#include "support/flags.h"

namespace seafan {
namespace {

// What the check gives when it passes.
Node unchecked(Builder& build, Node check) {
  const Node value = check.value();
  switch (check.op()) {
    case Op::CheckSmi: return build.add(Op::UnboxInt32, {build.refine(value, TypeMask::Smi)});
    case Op::CheckNumber: return build.add(Op::UnboxFloat64, {build.refine(value, TypeMask::Number)});
    case Op::CheckType: return build.refine(value, check.mask());
    case Op::CheckFunction: return build.refine(value, TypeMask::Callable);
    case Op::CheckShape: return build.add(Op::RefineShape, {value}, check.parameters());
    case Op::CheckValue: return check.right();
    case Op::CheckBounds: return build.refine_bounds(value, check.right());
    case Op::CheckFloat64IsInt32: return build.add(Op::Float64ToInt32, {value});
    case Op::CheckUint32IsInt32: return build.refine(value, 0, INT32_MAX);
    case Op::CheckedInt32Add: return build.add(Op::Int32Add, check.values());
    case Op::CheckedInt32Sub: return build.add(Op::Int32Sub, check.values());
    case Op::CheckedInt32Product:
    case Op::CheckedInt32Mul: return build.add(Op::Int32Mul, check.values());
    case Op::CheckedInt32Div: return build.add(Op::Int32Div, check.values());
    case Op::CheckedInt32Mod: return build.add(Op::Int32Mod, check.values());
    default: SEAFAN_CHECK(check.rep() == Rep::None); return {};
  }
}

}  // namespace

void remove_checks(Editor& edit) {
  const Flags::List& wanted = edit.flags.unsafe_remove_checks;
  for (Node node : edit.graph.chain_order()) {
    const CheckKind kind = node.is_removed() ? CheckKind::Other : check_kind(node).value_or(CheckKind::Other);
    if (kind == CheckKind::Other) continue;
    const std::string_view name = kCheckKindNames[static_cast<size_t>(kind)];
    if (!std::ranges::count(wanted, name) && !std::ranges::count(wanted, "all")) continue;
    if (node.failures().count) {
      edit.missed(node, "a guess made here has failed");
    } else if (edit.rewrite(node, name)) {
      Splice build(edit, node);
      build.finish(unchecked(build, node));
    }
  }
}

}  // namespace seafan
