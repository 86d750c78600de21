// Turns literals and closures into plain allocations, which escape analysis can then remove.
//
//   %p = JSCreateObject<{shapes=[@point]}> %x      =>    %i = CheckSmi %x
//                                                        %p = Allocate<Object, @point> @empty, @empty, BoxInt32(%i)
//
// Sound because each value is checked against the representation of its field or the elements kind, as the runtime
// would have had to change those. Needs the literal to have run, so that its shape is known.
#include "passes/pipeline.h"
#include "passes/speculation/element_access.h"

namespace seafan {
namespace {

// Longer literals are quicker to compile, and no slower to run, as calls.
constexpr size_t kMaxInlineWords = 24;

void create_closure(Editor& edit, Node node) {
  const FunctionFact& function = edit.facts[node.function_id()];
  if (!can_allocate(edit.facts, function.closure_shape) || !edit.rewrite(node, "allocate-closure")) return;
  Splice build(edit, node);
  build.finish(allocate_object(build, function.closure_shape, {}, {edit.constant(function.info_cell), node.value()}));
}

void create_empty_object(Editor& edit, Node node) {
  const ShapeId shape = edit.facts.root_shape("empty_object");
  if (!can_allocate(edit.facts, shape) || !edit.rewrite(node, "allocate-object")) return;
  Splice build(edit, node);
  build.finish(allocate_object(build, shape, {}));
}

void create_object(Editor& edit, Node node) {
  const Site& site = literal_of(node);
  if (site.shapes.empty() || !can_allocate(edit.facts, site.shapes[0]) || !may_guess(edit, node)) return;
  if (edit.facts[site.shapes[0]].size > kMaxInlineWords * layout::kWord || site.keys.size() != node.value_count())
    return;
  std::vector<const PropertyFact*> properties;
  for (ConstantId key : site.keys) {
    properties.push_back(&edit.facts.property(site.shapes[0], key, Access::Get));
    if (properties.back()->kind != PropertyFact::Kind::Field) return;
  }
  if (!edit.rewrite(node, "allocate-object")) return;
  Splice build(edit, node);
  std::vector<Node> fields;
  for (size_t i = 0; i < properties.size(); ++i) {
    edit.assume(properties[i]->assumptions);
    fields.push_back(checked_for_field(build, node.value(i), properties[i]->representation));
  }
  build.finish(allocate_object(build, site.shapes[0], {}, fields));
}

// The values of a constant literal; false if one is unknown or a hole.
bool read_constant_elements(Editor& edit, ConstantId store, std::vector<Node>& values) {
  if (store == ConstantId::None || edit.facts[store].length > kMaxInlineWords) return false;
  for (uint32_t i = 0; i < edit.facts[store].length; ++i) {
    const ConstantId value =
        edit.facts.word(store, static_cast<int32_t>(layout::kFixedArrayItems + i * layout::kWord)).value;
    if (value == ConstantId::None || value == ConstantId::Hole) return false;
    values.push_back(edit.constant(value));
  }
  return true;
}

void create_array(Editor& edit, Node node) {
  const Site& site = literal_of(node);
  const ShapeId shape = array_shape(edit.facts, site.elements);
  if (site.state != Site::State::Specific || !can_allocate(edit.facts, shape) || !may_guess(edit, node)) return;
  std::vector<Node> values = node.values();
  if (node.is(Op::JSCreateConstantArray) && !read_constant_elements(edit, site.value, values)) return;
  if (values.size() > kMaxInlineWords || !edit.rewrite(node, "allocate-array")) return;
  Splice build(edit, node);
  for (Node& value : values) value = checked_for_elements(build, value, site.elements);
  const Node elements = allocate_elements(build, site.elements, values);
  const Node array = allocate_object(build, shape, elements, {edit.number(static_cast<double>(values.size()))});
  edit.graph.set_parameter(array, ParameterName::header_flags, site.array_flags);
  build.finish(array);
}

}  // namespace

void speculate_creation(Editor& edit) {
  static constexpr OpSet kSubjects = ops::kLiterals | OpSet{Op::JSCreateClosure};
  for_each_fixed_node(edit.graph, kSubjects, [&](Node node) {
    switch (node.op()) {
      case Op::JSCreateClosure: return create_closure(edit, node);
      case Op::JSCreateEmptyObject: return create_empty_object(edit, node);
      case Op::JSCreateObject: return create_object(edit, node);
      case Op::JSCreateArray:
      case Op::JSCreateConstantArray: return create_array(edit, node);
      case Op::JSGetTemplateObject:
        if (literal_of(node).value != ConstantId::None)
          edit.replace(node, edit.constant(literal_of(node).value), "constant-template");
        return;
      default: return;
    }
  });
}

}  // namespace seafan
