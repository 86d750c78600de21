// Loads, stores and checks of a virtual object are done here, at compile time. Any other use makes it escape.
#include <algorithm>

#include "ir/values.h"
#include "passes/memory/escape/tracker.h"

namespace seafan {
namespace {

// The values of the node's frame states and of their callers.
std::vector<Node> values_at_exits(Node node) {
  std::vector<Node> values;
  for (size_t i = 0; i < node.state_count(); ++i) {
    for (Node state = node.input(node.value_count() + i); state; state = state.state())
      std::ranges::copy(state.values(), std::back_inserter(values));
  }
  return values;
}

}  // namespace

void ObjectTracker::visit_blocks(uint32_t begin, uint32_t end) {
  for (uint32_t index = begin; index < end; ++index) {
    const Block& block = *flow_.blocks()[index];
    if (block.head.is(Op::Loop)) {
      visit_loop(*block.loop);
      index = block.loop->end - 1;
      continue;
    }
    if (block.head.is(Op::Merge)) {
      merge(block);
    } else {
      heap_ = index ? at_end_[block.predecessors[0]->index] : VirtualHeap();
    }
    visit_nodes(block);
  }
}

Place ObjectTracker::place_after(const Block& block, size_t index) {
  if (index + 1 < block.nodes.size()) return {block.nodes[index + 1]};
  return {block.successors[0]->head, block.successors[0]->index_of(block)};
}

void ObjectTracker::visit_nodes(const Block& block) {
  edit_.facts.work.spend(block.nodes.size() + heap_.size());
  for (Node phi : block.head.phis()) {
    if (const Node object = plan.object_of(phi)) stand_for(phi, object, place_after(block, 0));
  }
  for (size_t i = 1; i < block.nodes.size(); ++i) {
    const Node node = block.nodes[i];
    plan.set_object_of(node, {});
    if (node.is(Op::Allocate) && candidates_.contains(node)) {
      heap_[node] = {node, node.shape(), node.values()};
      stand_for(node, node, place_after(block, i));
    } else if (!heap_.empty() && (node.info().placement == Placement::Tail || !simulate(node, place_after(block, i)))) {
      use_for_real(node);
    }
  }
  at_end_[block.index] = std::move(heap_);
}

void ObjectTracker::use_for_real(Node node) {
  for (size_t i = 0; i < node.value_count(); ++i) plan.set_input(node, i, plan.escape(heap_, node.value(i), {node}));
  if (const std::vector<Node> held = values_at_exits(node); !plan.objects_behind(heap_, held)) {
    for (Node value : held) plan.escape(heap_, value, {node});
  }
  std::map<Node, Node> described;
  for (size_t i = node.value_count(); i < node.value_count() + node.state_count(); ++i) {
    plan.set_input(node, i, plan.describe_for_exit(heap_, node.input(i), described));
  }
}

void ObjectTracker::forward(Node node, Node value, Place after) {
  if (plan.virtual_object(heap_, value)) return stand_for(node, plan.object_of(value), after);
  plan.set_object_of(node, {});
  plan.replace(node, plan.current(heap_, value));
}

void ObjectTracker::stand_for(Node node, Node object, Place after) {
  plan.set_object_of(node, object);
  plan.replace(node, {});
  for (const Use& use : node.uses()) {
    const Node user = use.user;
    if (user.is_fixed() || user.is(Op::Phi) || user.is(Op::FrameState) || user.is(Op::VirtualObject)) continue;
    if (!is_original(user)) continue;
    plan.set_object_of(user, {});
    if (use.index != 0 || user.effect() || !heap_.at(object).is_virtual() || !simulate(user, after)) {
      plan.set_input(user, use.index, plan.escape(heap_, node, after));
    }
  }
}

std::optional<size_t> ObjectTracker::word_accessed_by(Node access, const TrackedObject& object) {
  const bool is_element = access.is(Op::LoadElement) || access.is(Op::StoreElement);
  const size_t index = is_element ? as_int32(access.right()).value_or(-1) : word_index(access.field().offset);
  return index < object.words.size() ? std::optional(index) : std::nullopt;
}

bool ObjectTracker::may_reach(Node value, Node object) {
  const std::optional<std::set<Node>> reached = plan.objects_behind(heap_, {value});
  return !reached || reached->contains(object);
}

bool ObjectTracker::simulate(Node node, Place after) {
  TrackedObject* object = node.value_count() ? plan.virtual_object(heap_, node.value()) : nullptr;
  if (!object) return false;
  const TypeMask type = known_type(object->allocation);
  const auto has_shape = [&] { return std::ranges::find(node.shapes(), object->shape) != node.shapes().end(); };
  const auto give_if = [&](bool condition, Node value) {
    if (condition) forward(node, value, after);
    return condition;
  };
  switch (node.op()) {
    case Op::LoadField:
    case Op::LoadImmutable:
    case Op::LoadElement: {
      const auto index = word_accessed_by(node, *object);
      return index && give_if(object->words[*index].rep() == node.rep(), object->words[*index]);
    }
    case Op::StoreField:
    case Op::StoreElement: {
      const auto index = word_accessed_by(node, *object);
      const Node value = node.value(node.value_count() - 1);
      if (!index || may_reach(value, plan.object_of(node.value()))) return false;
      object->words[*index] = value;
      return give_if(true, edit_.undefined());
    }
    case Op::StoreShape: object->shape = node.shape(); return give_if(true, edit_.undefined());
    case Op::CheckShape:
    case Op::RefineShape: return give_if(has_shape(), node.value());
    case Op::TransitionElements: return give_if(!has_shape(), edit_.undefined());
    // A Refine of Any holds a generator's register in place, and must stay.
    case Op::CheckType:
    case Op::Refine: return give_if(node.mask() != TypeMask::Any && is_within(type, node.mask()), node.value());
    case Op::CheckKind: return give_if(object->allocation.cell_kind() == node.cell_kind(), node.value());
    case Op::IsArray: return give_if(true, edit_.boolean(object->allocation.cell_kind() == CellKind::Array));
    case Op::CheckFunction: {
      if (type != TypeMask::Callable) return false;
      const Node shared = object->words[word_index(layout::kFunctionInfo)];
      return give_if(known_function(shared) == node.function_id(), node.value());
    }
    case Op::JSConvertReceiver: return give_if(true, node.value());
    case Op::HasShape: return give_if(true, edit_.boolean(has_shape()));
    case Op::IsType: return give_if(true, edit_.boolean(overlaps(type, node.mask())));
    case Op::IsTruthy: return give_if(true, edit_.boolean(true));
    case Op::SameWord: return give_if(node.right().is(Op::Constant), edit_.boolean(false));
    case Op::Capacity: return give_if(true, edit_.int32(static_cast<int32_t>(object->words.size())));
    default: return false;
  }
}

}  // namespace seafan
