// Partial escape analysis. A new object stays virtual, a list of values, until something needs it to exist; only on
// that path is it allocated, with the words that it has by then. Exits rebuild it from a VirtualObject.
// Objects go round loops and through Phis. Objects that would form a cycle are allocated.
#include <algorithm>
#include <set>

#include "ir/values.h"
#include "passes/memory/virtual_heap.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

using WordOfObject = std::pair<Node, size_t>;

// What earlier rounds over a loop have disproved.
struct LoopLessons {
  std::set<Node> escaping;  // objects from outside, and Phis
  std::set<WordOfObject> varying;
  size_t failed_rounds = 0;

  // Objects that are handed on from variable to variable would take a round for each.
  bool gives_up() const { return failed_rounds >= 8; }
  size_t size() const { return escaping.size() + varying.size(); }
};

// The values of the node's frame states and of their callers.
std::vector<Node> values_at_exits(Node node) {
  std::vector<Node> values;
  for (size_t i = 0; i < node.state_count(); ++i) {
    for (Node state = node.input(node.value_count() + i); state; state = state.state())
      std::ranges::copy(state.values(), std::back_inserter(values));
  }
  return values;
}

class EscapeAnalysis {
 public:
  EscapeAnalysis(Editor& edit, const ControlFlow& flow, const std::set<Node>& candidates)
      : plan(edit, flow), edit_(edit), flow_(flow), candidates_(candidates), at_end_(flow.blocks().size()) {
    visit_blocks(0, flow.blocks().size());
  }

  EscapePlan plan;

 private:
  void visit_blocks(uint32_t begin, uint32_t end) {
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

  static Place place_after(const Block& block, size_t index) {
    if (index + 1 < block.nodes.size()) return {block.nodes[index + 1]};
    return {block.successors[0]->head, block.successors[0]->index_of(block)};
  }

  void visit_nodes(const Block& block) {
    edit_.facts.work.spend(block.nodes.size() + heap_.size());
    for (Node phi : block.head.phis()) {
      if (const Node object = plan.object_of(phi)) stand_for(phi, object, place_after(block, 0));
    }
    for (size_t i = 1; i < block.nodes.size(); ++i) {
      const Node node = block.nodes[i];
      plan.set_object_of(node, {});
      if (node.is(Op::Allocate) && candidates_.contains(node)) {
        heap_[node] = {node, node.parameter<ShapeId>(1), node.values()};
        stand_for(node, node, place_after(block, i));
      } else if (!heap_.empty() &&
                 (node.info().placement == Placement::Tail || !simulate(node, place_after(block, i)))) {
        use_for_real(node);
      }
    }
    at_end_[block.index] = std::move(heap_);
  }

  void use_for_real(Node node) {
    for (size_t i = 0; i < node.value_count(); ++i) plan.set_input(node, i, plan.escape(heap_, node.value(i), {node}));
    if (const std::vector<Node> held = values_at_exits(node); !plan.objects_behind(heap_, held)) {
      for (Node value : held) plan.escape(heap_, value, {node});
    }
    std::map<Node, Node> described;
    for (size_t i = node.value_count(); i < node.value_count() + node.state_count(); ++i) {
      plan.set_input(node, i, plan.describe_for_exit(heap_, node.input(i), described));
    }
  }

  // `node` goes, and its value is `value`, which may be a virtual object.
  void forward(Node node, Node value, Place after) {
    if (plan.virtual_object(heap_, value)) return stand_for(node, plan.object_of(value), after);
    plan.set_object_of(node, {});
    plan.replace(node, plan.current(heap_, value));
  }

  // Floating users have no place of their own, so they are dealt with where their input is defined.
  void stand_for(Node node, Node object, Place after) {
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

  bool is_original(Node node) const { return node.id() < original_limit_; }

  static std::optional<size_t> word_accessed_by(Node access, const TrackedObject& object) {
    const bool is_element = access.is(Op::LoadElement) || access.is(Op::StoreElement);
    const size_t index = is_element ? as_int32(access.right()).value_or(-1) : word_index(access.field().offset);
    return index < object.words.size() ? std::optional(index) : std::nullopt;
  }

  bool may_reach(Node value, Node object) {
    const std::optional<std::set<Node>> reached = plan.objects_behind(heap_, {value});
    return !reached || reached->contains(object);
  }

  // True if the node acts on a virtual object, and has been done here in its place.
  bool simulate(Node node, Place after) {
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
      case Op::StoreShape: object->shape = node.parameter<ShapeId>(); return give_if(true, edit_.undefined());
      case Op::CheckShape:
      case Op::RefineShape: return give_if(has_shape(), node.value());
      case Op::TransitionElements: return give_if(!has_shape(), edit_.undefined());
      case Op::CheckType:
      case Op::Refine: return give_if(is_within(type, node.parameter<TypeMask>()), node.value());
      case Op::CheckFunction: {
        if (type != TypeMask::Callable) return false;
        const Node shared = object->words[word_index(layout::kFunctionInfo)];
        return give_if(known_function(shared) == node.parameter<FunctionId>(), node.value());
      }
      case Op::JSConvertReceiver: return give_if(true, node.value());
      case Op::HasShape: return give_if(true, edit_.boolean(has_shape()));
      case Op::IsType: return give_if(true, edit_.boolean(overlaps(type, node.parameter<TypeMask>())));
      case Op::IsTruthy: return give_if(true, edit_.boolean(true));
      case Op::SameWord: return give_if(node.right().is(Op::Constant), edit_.boolean(false));
      case Op::Capacity: return give_if(true, edit_.int32(static_cast<int32_t>(object->words.size())));
      default: return false;
    }
  }

  // Keeps the objects that later code may use, and those that they hold.
  std::set<Node> objects_used_from(const Block& block, const std::vector<VirtualHeap*>& heaps) {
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

  // Whether the Phi is the only way to the virtual object that it gets on this edge, so that it may take its place.
  bool is_sole_owner(Node phi, size_t edge, VirtualHeap& heap, const std::vector<Node>& phis) {
    const Node object = plan.object_of(phi.value(edge));
    const auto is_it = [&](Node value) { return plan.object_of(value) == object; };
    if (!plan.virtual_object(heap, phi.value(edge))) return false;
    edit_.facts.work.spend(phis.size() + heap.size());
    return std::ranges::count_if(phis, [&](Node other) { return is_it(other.value(edge)); }) == 1 &&
           std::ranges::none_of(heap,
                                [&](const auto& entry) { return std::ranges::any_of(entry.second.words, is_it); });
  }

  std::vector<Node> original_phis(Node join) {
    std::vector<Node> phis = join.phis();
    std::erase_if(phis, [&](Node phi) { return !is_original(phi); });
    return phis;
  }

  // One value, or a Phi, for what arrives on each edge. Objects that differ are allocated.
  Node merge_values(Node join, std::vector<Node> values, const std::vector<VirtualHeap*>& heaps) {
    for (size_t i = 0; i < values.size(); ++i) values[i] = plan.current(*heaps[i], values[i]);
    if (std::ranges::count(values, values[0]) == std::ssize(values)) return values[0];
    for (size_t i = 0; i < values.size(); ++i) values[i] = plan.escape(*heaps[i], values[i], {join, i});
    edit_.focus(join);
    return edit_.graph.add(Op::Phi, values, {values[0].rep()}, {}, {join});
  }

  // Empty unless the values are virtual objects of one layout.
  std::optional<TrackedObject> merge_objects(Node join, const std::vector<Node>& values,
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

  void merge(const Block& block) {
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

  void merge_phi(Node phi, const std::vector<Node>& phis, const std::set<Node>& used,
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

  // Guesses that everything stays virtual and unchanged, and learns from the back edge until the guess holds.
  void visit_loop(const LoopInfo& loop) {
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

  VirtualHeap enter_loop(const LoopInfo& loop, const LoopLessons& lessons) {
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

  void close_loop(const LoopInfo& loop, const VirtualHeap& at_header, LoopLessons& lessons) {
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
        holds =
            loop.contains(*flow_.block_of(plan.object_of(object.value(1)))) && is_sole_owner(object, 1, after, phis);
      }
      if (!holds) lessons.escaping.insert(object);
    }
  }

  Editor& edit_;
  const ControlFlow& flow_;
  const std::set<Node>& candidates_;
  const NodeId original_limit_ = edit_.graph.id_limit();
  VirtualHeap heap_;
  std::vector<VirtualHeap> at_end_;
  std::map<const LoopInfo*, LoopLessons> lessons_;
};

}  // namespace

void analyze_escapes(Editor& edit) {
  std::set<Node> candidates;
  for (Node node : edit.graph.nodes()) {
    if (node.is(Op::Allocate)) candidates.insert(node);
  }
  if (candidates.empty()) return;
  const ControlFlow flow(edit.graph);
  EscapeAnalysis analysis(edit, flow, candidates);
  std::map<Node, Node> escapes_at;
  for (const PlannedEdit& planned : analysis.plan.edits) {
    if (planned.kind == PlannedEdit::Kind::Link) escapes_at.emplace(planned.origin, planned.other);
  }
  const size_t forbidden_count = std::erase_if(candidates, [&](Node allocation) {
    const auto escape = escapes_at.find(allocation);
    if (escape == escapes_at.end()) return !edit.rewrite(allocation, "remove-allocation");
    edit.missed(allocation, "the object escapes at {}", escape->second.info().name);
    return !edit.rewrite(allocation, "sink-allocation");
  });
  if (forbidden_count == 0) return analysis.plan.apply();
  edit.graph.sweep();
  EscapeAnalysis(edit, flow, candidates).plan.apply();
}

}  // namespace seafan
