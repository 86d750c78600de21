// The rules of inline-builtins for collections and the built-in iterators.
//
//   %r = JSCall @SetIterator.next, %it     =>    %v = StepIterator<SetIterator> (CheckKind<SetIterator> %it)
//                                                %r = Allocate {value: %v or undefined, done: %v is the hole}
//
// A `for…of` reads only the two fields, so escape analysis then removes the result.
#include "passes/speculation/builtin_call.h"

namespace seafan {
namespace {

Node is_hole(Builder& build, Node value) {
  return build.add(Op::SameWord, {value, build.edit.constant(ConstantId::Hole)});
}

Node undefined_for_hole(Builder& build, Node value) {
  return build.add(Op::Select, {is_hole(build, value), build.edit.undefined(), value}, {Rep::Tagged});
}

}  // namespace

bool inline_collection_method(const BuiltinCall& call, CellKind kind, Op op) {
  if (call.failed.has(DeoptReason::WrongType) || call.failed.has(DeoptReason::CouldNotGrow)) return false;
  return call.lower([&](Splice& build) {
    // The load of the method has nearly always checked the shape already.
    const std::vector<ShapeId> shapes = call.likely_shapes_of(call.receiver(), kind);
    const Node table = shapes.empty() || call.failed.has(DeoptReason::WrongShape)
                           ? call.receiver_of_kind(build, kind)
                           : check_shapes(build, call.receiver(), shapes);
    if (op == Op::CollectionSize) return build.add(op, {table});
    if (op != Op::CollectionSet) return build.add(op, {table, call.argument(0)});
    build.add(op, {table, call.argument(0), call.argument(kind == CellKind::Map)});
    return table;
  });
}

bool inline_weak_lookup(const BuiltinCall& call, CellKind kind, bool wants_value) {
  if (call.failed.has(DeoptReason::WrongType)) return false;
  return call.lower([&](Splice& build) {
    const Node found = build.add(Op::WeakCollectionGet, {call.receiver_of_kind(build, kind), call.argument(0)});
    return wants_value ? undefined_for_hole(build, found) : build.add(Op::Not, {is_hole(build, found)});
  });
}

bool inline_iterator_next(const BuiltinCall& call, CellKind kind) {
  if (call.failed.has(DeoptReason::WrongType) || call.failed.has(DeoptReason::NotData)) return false;
  const ShapeId shape = call.facts.root_shape("iterator_result");
  if (!can_allocate(call.facts, shape)) return false;
  return call.lower([&](Splice& build) {
    const Node value = build.add(Op::StepIterator, {call.receiver_of_kind(build, kind)}, {kind});
    return allocate_object(build, shape, {}, {undefined_for_hole(build, value), call.edit.box(is_hole(build, value))});
  });
}

// The `forEach` of a Map or Set walks an iterator that no program sees.
bool inline_cursor(const BuiltinCall& call, Intrinsic intrinsic) {
  const Node opening = unrefined(call.node.value());
  if (!opening.is(Op::JSCallRuntime)) return false;
  const bool is_map = find_intrinsic(call.facts[opening.text()]) == Intrinsic::OpenMapCursor;
  const CellKind kind = is_map ? CellKind::MapIterator : CellKind::SetIterator;
  return call.lower([&](Splice& build) {
    const Node cursor = build.add(Op::CheckKind, {opening}, {kind});
    if (intrinsic != Intrinsic::AdvanceCursor)
      return build.add(Op::CurrentEntry, {cursor}, {intrinsic == Intrinsic::CursorValue ? 1 : 0});
    return build.add(Op::Not, {is_hole(build, build.add(Op::StepIterator, {cursor}, {kind}))});
  });
}

}  // namespace seafan
