#include "passes/speculation/speculation.h"

#include <algorithm>

namespace seafan {
namespace {

constexpr uint32_t kMaxFailures = 3;

// Past a Merge it goes to the Branch where the paths parted, since what one path saw says nothing of the others.
Node step_back(Node node) {
  constexpr int kMaxSteps = 64;
  if (!node.is(Op::Merge)) return node.control();
  if (node.control_count() > kMaxSteps) return node.graph().start();
  std::vector<Node> first_path;
  for (Node at = node.control(0); at.control_count() && std::ssize(first_path) < kMaxSteps; at = at.control())
    first_path.push_back(at);
  size_t parting = 0;
  for (size_t edge = 1; edge < node.control_count(); ++edge) {
    Node at = node.control(edge);
    for (int step = 0; step < kMaxSteps && at.control_count() && !std::ranges::count(first_path, at); ++step)
      at = at.control();
    parting = std::max<size_t>(parting, std::ranges::find(first_path, at) - first_path.begin());
  }
  const auto may_move_shapes = [](Node passed) { return passed.writes() & alias::Shape; };
  const bool is_clear =
      parting < first_path.size() && std::ranges::none_of(std::span(first_path).first(parting), may_move_shapes);
  return is_clear ? first_path[parting] : node.graph().start();
}

// The last thing that the straight code before `access` says of the object's shape. Generic ops on the way may have
// changed it, which is why the answer is only a guess.
std::vector<ShapeId> shapes_last_seen(Node access, Node object) {
  constexpr int kMaxSteps = 48;
  Node node = access.control();
  for (int step = 0; step < kMaxSteps && node.control_count(); ++step, node = step_back(node)) {
    if (node.is(Op::Allocate) && node == object) return {node.shape()};
    const bool may_hand_on = ops::kCalls.has(node.op()) || node.is(Op::CallFunction) || node.is(Op::JSCallRuntime) ||
                             ops::kLiterals.has(node.op());
    if (may_hand_on && std::ranges::any_of(node.values(), [&](Node given) { return unrefined(given) == object; }))
      break;
    if (node.value_count() == 0 || unrefined(node.value()) != object) continue;
    if (node.is(Op::StoreShape)) return {node.shape()};
    if (node.is(Op::CheckShape) || node.is(Op::RefineShape)) return {node.shapes().begin(), node.shapes().end()};
    if (node.is(Op::JSSetNamed) || node.is(Op::JSSetKeyed) || node.is(Op::JSDefineNamed)) break;
  }
  return {};
}

TypeMask immediate_type(Facts& facts, ShapeId shape) {
  if (facts[shape].kind == CellKind::String) return TypeMask::String;
  if (is_object_kind(facts[shape].kind)) return TypeMask::None;
  if (shape == facts.root_shape("number")) return TypeMask::Number;
  return shape == facts.root_shape("boolean") ? TypeMask::Boolean : TypeMask::None;
}

Node empty_store(Builder& build) { return build.edit.constant(build.edit.facts.root("empty_fixed_array").value); }

}  // namespace

KnownBuiltin known_builtin(const Facts& facts, FunctionId function) {
  static const std::map<std::string_view, KnownBuiltin> kIds = {
#define BUILTIN(id, name) {name, KnownBuiltin::id},
#include "passes/speculation/builtins.def"
  };
  const auto found = function == FunctionId::None ? kIds.end() : kIds.find(facts[function].builtin);
  return found == kIds.end() ? KnownBuiltin::None : found->second;
}

void for_each_fixed_node(Graph& graph, const OpSet& ops, FunctionRef<void(Node)> visit) {
  for (Node node : graph.chain_order_of(ops)) {
    if (!node.is_removed()) visit(node);
  }
}

bool may_guess(Editor& edit, Node node) {
  const uint32_t count = node.failures().count;
  return count < kMaxFailures || edit.missed(node, "guesses made here have failed {} times", count);
}

Node checked_int32(Builder& build, Node value) {
  const Node origin = unrefined(value);
  if (origin.is(Op::BoxFloat64)) return build.add(Op::CheckFloat64IsInt32, {origin.value()}, {1});
  return build.add(Op::CheckSmi, {value});
}

Node checked_float64(Builder& build, Node value) { return build.add(Op::CheckNumber, {value}); }

Node checked_for_field(Builder& build, Node value, FieldRepresentation representation) {
  switch (representation) {
    case FieldRepresentation::Smi: return build.edit.box(checked_int32(build, value));
    case FieldRepresentation::Double: return checked_float64(build, value);
    case FieldRepresentation::HeapObject:
      return build.add(Op::CheckType, {value}, {TypeMask::Cell, DeoptReason::WrongType});
    case FieldRepresentation::Tagged: return value;
  }
  return value;
}

std::vector<ShapeId> likely_shapes(const Guess& guess, Node receiver) {
  const Node access = guess.node;
  const Site& site = guess.seen;
  std::vector<ShapeId> seen = site.state == Site::State::Specific ? site.shapes : std::vector<ShapeId>();
  if (access.failures().has(DeoptReason::WrongShape)) return seen;
  const Node object = unrefined(receiver);
  const auto constant = as_constant(object);
  const ShapeId constant_shape = constant ? access.facts()[*constant].shape : ShapeId::None;
  const auto was_seen = [&](ShapeId shape) { return std::ranges::find(seen, shape) != seen.end(); };
  if (seen.size() == 1 && !object.is(Op::Allocate) && !constant) return seen;
  const std::vector<ShapeId> inferred =
      constant_shape != ShapeId::None ? std::vector{constant_shape} : shapes_last_seen(access, object);
  if (inferred.empty()) return seen;
  // Against the feedback, only an object that nothing else can have changed yet is believed.
  const bool is_untouched = object.is(Op::Allocate) && object.position().inlining >= access.position().inlining;
  return seen.empty() || constant || is_untouched || std::ranges::all_of(inferred, was_seen) ? inferred : seen;
}

std::vector<ShapeId> likely_receiver_shapes(Node call, Node receiver) {
  const Position& here = call.position();
  std::vector<ShapeId> shapes;
  uint32_t nearest = 0;
  const auto consider = [&](Node node) {
    if (!node.is(Op::CheckShape) && !node.is(Op::RefineShape)) return;
    const Position& there = node.position();
    if (there.inlining != here.inlining || there.bytecode_offset > here.bytecode_offset) return;
    if (there.bytecode_offset > nearest) shapes.clear();
    nearest = std::max(nearest, there.bytecode_offset);
    if (there.bytecode_offset == nearest) shapes.insert(shapes.end(), node.shapes().begin(), node.shapes().end());
  };
  for (const Use& use : receiver.uses()) consider(use.user);
  const auto constant = as_constant(receiver);
  if (shapes.empty() && constant && call.facts()[*constant].shape != ShapeId::None)
    return {call.facts()[*constant].shape};
  if (shapes.empty()) consider(receiver);
  return shapes;
}

Node check_shapes(Builder& build, Node value, std::span<const ShapeId> shapes) {
  const TypeMask type = immediate_type(build.edit.facts, shapes[0]);
  if (type != TypeMask::None) return build.add(Op::CheckType, {value}, {type, DeoptReason::WrongShape});
  return build.add(Op::CheckShape, {value}, {build.edit.facts.shape_list(shapes)});
}

Node dispatch_on_shape(Builder& build, Node receiver, const std::vector<std::vector<ShapeId>>& groups, Node fallback,
                       FunctionRef<Node(Node checked, size_t group)> build_case) {
  if (groups.size() == 1 && !fallback) {
    const Node result = build_case(check_shapes(build, receiver, groups[0]), 0);
    return build.control() ? result : Node();
  }
  Facts& facts = build.edit.facts;
  Join done;
  for (size_t i = 0; i < groups.size(); ++i) {
    if (i + 1 == groups.size() && !fallback) {
      build.jump(done, {build_case(check_shapes(build, receiver, groups[i]), i)});
      break;
    }
    const TypeMask type = immediate_type(facts, groups[i][0]);
    const ListId shapes = facts.shape_list(groups[i]);
    const bool is_by_type = type != TypeMask::None;
    const Node other = build.branch(is_by_type ? build.add(Op::IsType, {receiver}, {type})
                                               : build.add(Op::HasShape, {receiver}, {shapes}));
    const Node refined = is_by_type ? build.refine(receiver, type) : build.add(Op::RefineShape, {receiver}, {shapes});
    build.jump(done, {build_case(refined, i)});
    build.set_control(other);
  }
  if (fallback) {
    Parameters parameters = fallback.parameters();
    parameters[fallback.info().index_of(ParameterName::site_id)] = site_without_feedback(fallback);
    build.jump(done, {build.add(fallback.op(), fallback.values(), parameters)});
  }
  const std::vector<Node> result = build.bind(done);
  return result.empty() ? Node() : result[0];
}

Node allocate_object(Builder& build, ShapeId shape, Node elements, Nodes fields) {
  const ShapeFact& fact = build.edit.facts[shape];
  std::vector<Node> words{empty_store(build), elements ? elements : empty_store(build)};
  words.insert(words.end(), fields.begin(), fields.end());
  words.resize(word_index(static_cast<int32_t>(fact.size)), build.edit.number(0));
  return build.add(Op::Allocate, words, {fact.kind, shape, 0});
}

Node allocate_elements(Builder& build, ElementsKind kind, Nodes items) {
  if (items.empty()) return empty_store(build);
  return build.add(Op::Allocate, items,
                   {holds_doubles(kind) ? CellKind::FixedDoubleArray : CellKind::FixedArray, ShapeId::None, 0});
}

bool can_allocate(Facts& facts, ShapeId shape) {
  return shape != ShapeId::None && !facts[shape].is_dictionary && facts[shape].overflow_capacity == 0 &&
         facts.root("empty_fixed_array").value != ConstantId::None;
}

ShapeId array_shape(Facts& facts, ElementsKind kind) {
  return facts.root_shape(kElementsKindNames[static_cast<size_t>(kind)]);
}

}  // namespace seafan
