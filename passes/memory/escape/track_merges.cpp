// An object that is virtual and of one layout on every path into a Merge stays virtual, with a Phi for each word that
// differs. So does a Phi of such objects, if it is the only way to each. Anything else is allocated on its own path.
#include <algorithm>

#include "passes/memory/escape/tracker.h"

namespace seafan {

std::set<Node> ObjectTracker::objects_used_from(const Block& block, const std::vector<VirtualHeap*>& heaps) {
  std::set<Node> used, considered;
  std::vector<Node> pending;
  const auto keep = [&](Node object) {
    if (!object || !considered.insert(object).second) return;
    edit_.facts.work.spend(heaps.size());
    if (!std::ranges::all_of(heaps, [&](VirtualHeap* heap) { return heap->contains(object); })) return;
    used.insert(object);
    pending.push_back(object);
  };
  const auto keep_words = [&](VirtualHeap& heap, Node value) {
    if (const TrackedObject* object = plan.virtual_object(heap, value)) {
      for (Node word : object->words) keep(plan.object_of(word));
    }
  };
  for (const auto& [object, tracked] : *heaps[0]) {
    if (plan.is_used_from(object, block)) keep(object);
  }
  for (Node phi : block.head.phis()) {
    for (size_t i = 0; i < heaps.size() && is_original(phi); ++i) keep_words(*heaps[i], phi.value(i));
  }
  while (!pending.empty()) {
    const Node object = pending.back();
    pending.pop_back();
    for (VirtualHeap* heap : heaps) keep_words(*heap, object);
  }
  return used;
}

bool ObjectTracker::is_sole_owner(Node phi, size_t edge, VirtualHeap& heap, const std::vector<Node>& phis) {
  const Node object = plan.object_of(phi.value(edge));
  const auto is_it = [&](Node value) { return plan.object_of(value) == object; };
  if (!plan.virtual_object(heap, phi.value(edge))) return false;
  edit_.facts.work.spend(phis.size() + heap.size());
  return std::ranges::count_if(phis, [&](Node other) { return is_it(other.value(edge)); }) == 1 &&
         std::ranges::none_of(heap, [&](const auto& entry) { return std::ranges::any_of(entry.second.words, is_it); });
}

std::vector<Node> ObjectTracker::original_phis(Node join) {
  std::vector<Node> phis = join.phis();
  std::erase_if(phis, [&](Node phi) { return !is_original(phi); });
  return phis;
}

Node ObjectTracker::merge_values(Node join, std::vector<Node> values, const std::vector<VirtualHeap*>& heaps) {
  for (size_t i = 0; i < values.size(); ++i) values[i] = plan.current(*heaps[i], values[i]);
  if (std::ranges::count(values, values[0]) == std::ssize(values)) return values[0];
  for (size_t i = 0; i < values.size(); ++i) values[i] = plan.escape(*heaps[i], values[i], {join, i});
  edit_.focus(join);
  return edit_.graph.add(Op::Phi, values, {values[0].rep()}, {}, {join});
}

std::optional<TrackedObject> ObjectTracker::merge_objects(Node join, const std::vector<Node>& values,
                                                          const std::vector<VirtualHeap*>& heaps) {
  std::vector<TrackedObject> objects;
  for (size_t i = 0; i < values.size(); ++i) {
    const TrackedObject* object = plan.virtual_object(*heaps[i], values[i]);
    if (!object || (i > 0 && !object->has_layout_of(objects[0]))) return std::nullopt;
    objects.push_back(*object);
  }
  TrackedObject merged = objects[0];
  std::vector<Node> words(values.size());
  for (size_t word = 0; word < merged.words.size(); ++word) {
    for (size_t i = 0; i < values.size(); ++i) words[i] = objects[i].words[word];
    merged.words[word] = merge_values(join, words, heaps);
  }
  return merged;
}

void ObjectTracker::merge(const Block& block) {
  std::vector<VirtualHeap*> heaps;
  for (const Block* predecessor : block.predecessors) heaps.push_back(&at_end_[predecessor->index]);
  const std::vector<Node> phis = original_phis(block.head);
  const std::set<Node> used = objects_used_from(block, heaps);
  for (size_t i = 0; i < heaps.size(); ++i) {
    std::vector<Node> alive(used.begin(), used.end());
    for (Node phi : phis) alive.push_back(phi.value(i));
    if (plan.objects_behind(*heaps[i], alive)) continue;
    for (Node value : alive) plan.escape(*heaps[i], value, {block.head, i});
  }
  // Allocating one object allocates those that it holds, which undoes what was decided for them.
  size_t edit_count = 0;
  do {
    edit_count = plan.edits.size();
    heap_.clear();
    for (Node object : used) {
      const std::vector<Node> same(heaps.size(), object);
      const auto merged = merge_objects(block.head, same, heaps);
      for (size_t i = 0; i < heaps.size() && !merged; ++i) plan.escape(*heaps[i], object, {block.head, i});
      heap_[object] = merged ? *merged : TrackedObject{.real = merge_values(block.head, same, heaps)};
    }
    for (Node phi : phis) merge_phi(phi, phis, used, heaps);
  } while (plan.edits.size() != edit_count);
  for (Node phi : phis) {
    for (size_t i = 0; i < heaps.size() && !plan.object_of(phi); ++i)
      plan.set_input(phi, i, plan.current(*heaps[i], phi.value(i)));
  }
}

void ObjectTracker::merge_phi(Node phi, const std::vector<Node>& phis, const std::set<Node>& used,
                              const std::vector<VirtualHeap*>& heaps) {
  bool owns_all = true;
  for (size_t i = 0; i < heaps.size() && owns_all; ++i) {
    owns_all = !used.contains(plan.object_of(phi.value(i))) && is_sole_owner(phi, i, *heaps[i], phis);
  }
  const auto merged = owns_all ? merge_objects(phi.control(), phi.values(), heaps) : std::nullopt;
  plan.set_object_of(phi, merged ? phi : Node());
  if (merged) heap_[phi] = *merged;
  for (size_t i = 0; i < heaps.size() && !merged; ++i) plan.escape(*heaps[i], phi.value(i), {phi.control(), i});
}

}  // namespace seafan
