#include "passes/memory/escape/plan.h"

#include <algorithm>

namespace seafan {

bool TrackedObject::has_layout_of(const TrackedObject& other) const {
  return shape == other.shape && allocation.cell_kind() == other.allocation.cell_kind() &&
         allocation.header_flags() == other.allocation.header_flags() &&
         std::ranges::equal(words, other.words, {}, &Node::rep, &Node::rep);
}

EscapePlan::EscapePlan(Editor& edit, const ControlFlow& flow)
    : edit_(edit), flow_(flow), objects_(edit.graph), last_user_block_(edit.graph), last_use_(edit.graph) {
  const std::vector<Node> order = inputs_first_order(edit.graph, flow);
  for (Node phi : order) {
    for (size_t i = 0; phi.is(Op::Phi) && i < phi.value_count(); ++i) {
      uint32_t& last = last_user_block_[phi.value(i)];
      last = std::max(last, flow.block_of(phi)->predecessors[i]->index);
    }
  }
  for (auto at = order.rbegin(); at != order.rend(); ++at) {
    const Block* block = flow.block_of(*at);
    if (at->is(Op::Phi)) continue;
    const uint32_t index = block ? block->index : last_user_block_[*at];
    for (size_t i = 0; i < at->value_count() + at->state_count(); ++i) {
      last_user_block_[at->input(i)] = std::max(last_user_block_[at->input(i)], index);
    }
  }
}

TrackedObject* EscapePlan::virtual_object(VirtualHeap& heap, Node value) const {
  const Node object = object_of(value);
  return object && heap.at(object).is_virtual() ? &heap.at(object) : nullptr;
}

void EscapePlan::set_object_of(Node value, Node object) {
  objects_[value] = object;
  if (!object) return;
  uint32_t last = last_user_block_[value];
  // A use in a loop that the object was made outside of comes again in each iteration.
  const Block& definition = *flow_.block_of(object);
  for (const LoopInfo* loop = flow_.blocks()[last]->loop; loop && !loop->contains(definition); loop = loop->parent) {
    last = loop->end - 1;
  }
  last_use_[object] = std::max(last_use_[object], last);
}

std::optional<std::set<Node>> EscapePlan::objects_behind(VirtualHeap& heap, std::vector<Node> values) const {
  std::set<Node> objects;
  size_t word_count = 0;
  while (!values.empty()) {
    const Node value = values.back();
    values.pop_back();
    const TrackedObject* object = virtual_object(heap, value);
    if (!object || !objects.insert(object_of(value)).second) continue;
    edit_.facts.work.spend(object->words.size());
    word_count += object->words.size();
    if (word_count > kMaxVirtualWords) return std::nullopt;
    values.insert(values.end(), object->words.begin(), object->words.end());
  }
  return objects;
}

Node EscapePlan::escape(VirtualHeap& heap, Node value, Place place) {
  TrackedObject* object = virtual_object(heap, value);
  if (!object) return current(heap, value);
  for (Node& word : object->words) word = escape(heap, word, place);
  Parameters parameters = object->allocation.parameters();
  parameters[info(Op::Allocate).index_of(ParameterName::shape)] = object->shape;
  edit_.focus(object->allocation);
  object->real = edit_.graph.add(Op::Allocate, object->words, parameters);
  object->words.clear();
  edits.push_back({PlannedEdit::Kind::Link, object->real, place.before, place.edge, object->allocation});
  return object->real;
}

Node EscapePlan::current(VirtualHeap& heap, Node value) const {
  const Node object = object_of(value);
  if (!object) return value;
  return heap.at(object).is_virtual() ? object : heap.at(object).real;
}

Node EscapePlan::describe_for_exit(VirtualHeap& heap, Node value, std::map<Node, Node>& described) {
  const TrackedObject* object = virtual_object(heap, value);
  value = current(heap, value);
  if (!object && !value.is(Op::FrameState) && !value.is(Op::VirtualObject)) return value;
  if (const auto known = described.find(value); known != described.end()) return known->second;

  std::vector<Node> values = object ? object->words : value.values();
  for (Node& part : values) part = describe_for_exit(heap, part, described);
  std::vector<Node> caller;
  if (!object && value.state()) caller.push_back(describe_for_exit(heap, value.state(), described));
  if (!object && values == value.values() && (caller.empty() || caller[0] == value.state()))
    return described[value] = value;
  edit_.focus(value);
  if (!object) return described[value] = edit_.graph.add(value.op(), values, value.parameters(), caller);
  const Parameters& made = object->allocation.parameters();
  return described[value] = edit_.graph.add(Op::VirtualObject, values, {made[0], object->shape, made[2], value.id()});
}

void EscapePlan::set_input(Node user, size_t index, Node input) {
  if (user.input(index) != input) edits.push_back({PlannedEdit::Kind::SetInput, user, input, index});
}

void EscapePlan::apply() {
  Graph& graph = edit_.graph;
  for (const auto& [kind, node, other, index, origin] : edits) {
    if (kind == PlannedEdit::Kind::SetInput) graph.set_input(node, index, other);
    if (kind != PlannedEdit::Kind::Link) continue;
    graph.set_controls(node, {other.control(index)});
    graph.set_control(other, node, index);
  }
  // Backwards, since a replacement may be a load that was itself replaced earlier.
  for (auto at = edits.rbegin(); at != edits.rend(); ++at) {
    if (at->kind != PlannedEdit::Kind::Replace) continue;
    if (at->other && at->node.info().placement == Placement::Read) {
      edit_.forward(at->node, at->other);
    } else {
      edit_.substitute(at->node, at->other ? at->other : edit_.undefined());
    }
  }
}

}  // namespace seafan
