// The rules of inline-builtins for DataView. Whatever would throw deoptimizes, and then stays a call.
#include "passes/speculation/builtin_call.h"

namespace seafan {
namespace {

bool may_inline(const BuiltinCall& call) {
  return call.argument_count() > 0 && !call.failed.has(DeoptReason::WrongType) &&
         !call.failed.has(DeoptReason::OutOfBounds);
}

}  // namespace

bool inline_view_load(const BuiltinCall& call, ElementsKind kind) {
  return may_inline(call) && call.lower([&](Splice& build) {
    const Node view = call.receiver_of_kind(build, CellKind::DataView), offset = call.index_argument(build, 0);
    const Node number = build.add(Op::LoadView, {view, offset, build.add(Op::IsTruthy, {call.argument(1)})}, {kind});
    return kind == ElementsKind::Uint32 ? build.add(Op::Uint32ToFloat64, {number}) : number;
  });
}

bool inline_view_store(const BuiltinCall& call, ElementsKind kind) {
  return may_inline(call) && call.lower([&](Splice& build) {
    const Node view = call.receiver_of_kind(build, CellKind::DataView), offset = call.index_argument(build, 0);
    const Node number = rep_of_elements(kind) == Rep::Float64 ? call.number(build, 1) : call.truncated(build, 1);
    build.add(Op::StoreView, {view, offset, build.add(Op::IsTruthy, {call.argument(2)}), number}, {kind});
    return call.edit.undefined();
  });
}

}  // namespace seafan
