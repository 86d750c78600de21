// A loop's header is reached before its back edge is known. So the body is walked on a guess, and again with what the
// back edge has taught, until nothing new is learned.
#include <algorithm>

#include "passes/memory/escape/tracker.h"

namespace seafan {

void ObjectTracker::visit_loop(const LoopInfo& loop) {
  LoopLessons& lessons = lessons_[&loop];
  const size_t edit_count = plan.edits.size();
  for (size_t known = SIZE_MAX; known != lessons.size();) {
    known = lessons.size();
    plan.edits.resize(edit_count);
    const VirtualHeap at_header = enter_loop(loop, lessons);
    heap_ = at_header;
    visit_nodes(*loop.header);
    visit_blocks(loop.header->index + 1, loop.end);
    close_loop(loop, at_header, lessons);
    lessons.failed_rounds += known != lessons.size();
  }
}

VirtualHeap ObjectTracker::enter_loop(const LoopInfo& loop, const LoopLessons& lessons) {
  const Node header = loop.header->head;
  const Place entry{header, 0};
  VirtualHeap before = at_end_[loop.preheader()->index];
  const std::vector<Node> phis = original_phis(header);
  const std::set<Node> used = objects_used_from(*loop.header, {&before});
  // Each virtual object of the header, with what it is on entry.
  std::vector<std::pair<Node, Node>> sources;
  for (Node object : used) sources.emplace_back(object, object);
  for (Node phi : phis) {
    const bool takes_over = !used.contains(plan.object_of(phi.value())) && is_sole_owner(phi, 0, before, phis);
    sources.emplace_back(phi, phi.value());
    if (!takes_over) plan.escape(before, phi.value(), entry);
  }
  for (const auto& [object, source] : sources) {
    if (lessons.gives_up() || lessons.escaping.contains(object)) plan.escape(before, source, entry);
    const TrackedObject* tracked = plan.virtual_object(before, source);
    for (size_t word = 0; tracked && word < tracked->words.size(); ++word) {
      if (lessons.varying.contains({object, word})) plan.escape(before, tracked->words[word], entry);
    }
  }
  VirtualHeap at_header;
  edit_.focus(header);
  for (const auto& [object, source] : sources) {
    const bool is_virtual = plan.virtual_object(before, source);
    if (!used.contains(object)) plan.set_object_of(object, is_virtual ? object : Node());
    if (!is_virtual && !used.contains(object)) {
      plan.set_input(object, 0, plan.current(before, source));
      continue;
    }
    TrackedObject& tracked = at_header[object] = before.at(plan.object_of(source));
    for (size_t word = 0; word < tracked.words.size(); ++word) {
      Node& value = tracked.words[word] = plan.current(before, tracked.words[word]);
      if (lessons.varying.contains({object, word}))
        value = edit_.graph.add(Op::Phi, {value, value}, {value.rep()}, {}, {header});
    }
  }
  return at_header;
}

void ObjectTracker::close_loop(const LoopInfo& loop, const VirtualHeap& at_header, LoopLessons& lessons) {
  const Place back_edge{loop.header->head, 1};
  VirtualHeap& after = at_end_[loop.latch()->index];
  const std::vector<Node> phis = original_phis(loop.header->head);
  const auto is_header_phi = [&](Node object) { return std::ranges::binary_search(phis, object); };
  // Null if it is gone, having no more uses.
  const auto arriving = [&](Node object) {
    return is_header_phi(object) ? object.value(1) : after.contains(object) ? object : Node();
  };
  for (Node phi : phis) {
    if (!at_header.contains(phi)) plan.set_input(phi, 1, plan.escape(after, phi.value(1), back_edge));
  }
  for (const auto& [object, tracked] : at_header) {
    const TrackedObject* next =
        tracked.is_virtual() && arriving(object) ? plan.virtual_object(after, arriving(object)) : nullptr;
    if (!next || !next->has_layout_of(tracked)) continue;
    const std::vector<Node> words = next->words;
    for (size_t word = 0; word < words.size(); ++word) {
      if (lessons.varying.contains({object, word})) {
        plan.set_input(tracked.words[word], 1, plan.escape(after, words[word], back_edge));
      } else if (plan.current(after, words[word]) != tracked.words[word]) {
        lessons.varying.insert({object, word});
      }
    }
  }
  for (const auto& [object, tracked] : at_header) {
    if (!tracked.is_virtual() || !arriving(object)) continue;
    const TrackedObject* next = plan.virtual_object(after, arriving(object));
    bool holds = next && next->has_layout_of(tracked);
    if (holds && is_header_phi(object)) {
      holds = loop.contains(*flow_.block_of(plan.object_of(object.value(1)))) && is_sole_owner(object, 1, after, phis);
    }
    if (!holds) lessons.escaping.insert(object);
  }
}

}  // namespace seafan
