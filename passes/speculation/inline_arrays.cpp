// The rules of inline-builtins for the ends of arrays.
#include "passes/speculation/builtin_call.h"
#include "passes/speculation/element_access.h"

namespace seafan {
namespace {

// What `read` gives for the index if that is within the length, and otherwise undefined.
Node read_if_within(Builder& build, Node index, Node length, FunctionRef<Node(Node index)> read) {
  Join done;
  const Node beyond = build.branch(build.add(Op::Uint32LessThan, {index, length}), Likelihood::Likely);
  const Node value = read(build.refine_bounds(index, length));
  build.jump(done, {value});
  build.set_control(beyond);
  build.jump(done, {build.edit.undefined()});
  const std::vector<Node> result = build.bind(done);
  return result.empty() ? build.edit.undefined() : result[0];
}

}  // namespace

bool inline_push(const BuiltinCall& call) {
  constexpr size_t kMostValues = 4;
  Editor& edit = call.edit;
  const size_t count = call.argument_count();
  const std::vector<ShapeId> shapes = call.likely_shapes_of(call.receiver(), CellKind::Array);
  if (count == 0 || count > kMostValues || shapes.empty())
    return edit.missed(call.node, "it is not a few values pushed on a known array");
  const StorePreparation preparation(call.facts, call.node, shapes, call.argument(0), false);
  const std::vector<ElementGroup>& groups = preparation.groups();
  if (groups.size() != 1 || !inherits_no_elements(call.facts, shapes))
    return edit.missed(call.node, "the array is not plain");
  return call.lower([&](Splice& build) {
    assume_no_inherited_elements(edit, shapes);
    preparation.widen_elements(build, call.receiver());
    const Node array = check_shapes(build, call.receiver(), groups[0].shapes);
    std::vector<Node> values, indices(count), stores(count);
    for (size_t i = 0; i < count; ++i) values.push_back(checked_for_elements(build, call.argument(i), groups[0].kind));
    const Node length = array_length(build, array);
    const auto past_end = [&](size_t by) { return by ? build.add(Op::Int32Add, {length, edit.int32(by)}) : length; };
    // Every check comes before the first store, since an exit repeats the whole call. Only the last index can grow it.
    Node elements = build.load(array, fields::elements());
    for (size_t i = count; i-- > 0;) {
      indices[i] = past_end(i);
      stores[i] = elements = build.add(Op::EnsureCapacity, {array, elements, indices[i]});
    }
    for (size_t i = 0; i < count; ++i)
      build.add(Op::StoreElement, {stores[i], indices[i], values[i]}, {groups[0].kind});
    const Node new_length = edit.box(past_end(count));
    build.store(array, fields::array_length(), new_length);
    return new_length;
  });
}

bool inline_pop(const BuiltinCall& call) {
  Editor& edit = call.edit;
  const std::vector<ShapeId> shapes = call.likely_shapes_of(call.receiver(), CellKind::Array);
  const std::vector<ElementGroup> groups = group_by_elements(call.facts, shapes);
  const bool are_plain =
      std::ranges::all_of(shapes, [&](ShapeId shape) { return call.facts[shape].has_plain_elements; });
  if (groups.size() != 1 || !are_plain || !inherits_no_elements(call.facts, shapes))
    return edit.missed(call.node, "the array is not plain");
  return call.lower([&](Splice& build) {
    assume_no_inherited_elements(edit, shapes);
    const Node array = check_shapes(build, call.receiver(), shapes), length = array_length(build, array);
    return read_if_within(build, build.add(Op::Int32Sub, {length, edit.int32(1)}), length, [&](Node last) {
      const Node elements = build.load(array, fields::elements());
      const Node value = load_element(build, elements, last, groups[0].kind, true);
      build.add(Op::ClearElement, {elements, last}, {groups[0].kind});
      build.store(array, fields::array_length(), edit.box(last));
      return value;
    });
  });
}

bool inline_at(const BuiltinCall& call) {
  Editor& edit = call.edit;
  const std::vector<ShapeId> shapes = call.likely_shapes_of(call.receiver(), CellKind::Array);
  const std::vector<ElementGroup> groups = group_by_elements(call.facts, shapes);
  if (groups.size() != 1 || !inherits_no_elements(call.facts, shapes))
    return edit.missed(call.node, "the array is not plain");
  return call.lower([&](Splice& build) {
    assume_no_inherited_elements(edit, shapes);
    const Node array = check_shapes(build, call.receiver(), shapes), position = call.index_argument(build, 0);
    const Node length = array_length(build, array),
               is_from_end = build.add(Op::Int32LessThan, {position, edit.int32(0)});
    const Node index =
        build.add(Op::Select, {is_from_end, build.add(Op::Int32Add, {position, length}), position}, {Rep::Int32});
    return read_if_within(build, index, length, [&](Node within) {
      return load_element(build, build.load(array, fields::elements()), within, groups[0].kind, true);
    });
  });
}

}  // namespace seafan
