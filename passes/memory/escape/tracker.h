// Walks the blocks in order with the objects that are virtual at each point, and plans the edits that remove them.
#pragma once

#include "passes/memory/escape/plan.h"

namespace seafan {

class ObjectTracker {
 public:
  // Only the Allocates in `candidates` may become virtual.
  ObjectTracker(Editor& edit, const ControlFlow& flow, const std::set<Node>& candidates)
      : plan(edit, flow), edit_(edit), flow_(flow), candidates_(candidates), at_end_(flow.blocks().size()) {
    visit_blocks(0, flow.blocks().size());
  }

  EscapePlan plan;

 private:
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

  // track_nodes.cpp: what each node does to a virtual object
  void visit_blocks(uint32_t begin, uint32_t end);
  static Place place_after(const Block& block, size_t index);
  void visit_nodes(const Block& block);
  void use_for_real(Node node);
  // `node` goes, and its value is `value`, which may be a virtual object.
  void forward(Node node, Node value, Place after);
  // Floating users have no place of their own, so they are dealt with where their input is defined.
  void stand_for(Node node, Node object, Place after);
  static std::optional<size_t> word_accessed_by(Node access, const TrackedObject& object);
  bool may_reach(Node value, Node object);
  // True if the node acts on a virtual object, and has been done here in its place.
  bool simulate(Node node, Place after);
  bool is_original(Node node) const { return node.id() < original_limit_; }

  // track_merges.cpp: objects that arrive by several paths
  // Keeps the objects that later code may use, and those that they hold.
  std::set<Node> objects_used_from(const Block& block, const std::vector<VirtualHeap*>& heaps);
  // Whether the Phi is the only way to the virtual object that it gets on this edge, so that it may take its place.
  bool is_sole_owner(Node phi, size_t edge, VirtualHeap& heap, const std::vector<Node>& phis);
  std::vector<Node> original_phis(Node join);
  // One value, or a Phi, for what arrives on each edge. Objects that differ are allocated.
  Node merge_values(Node join, std::vector<Node> values, const std::vector<VirtualHeap*>& heaps);
  // Empty unless the values are virtual objects of one layout.
  std::optional<TrackedObject> merge_objects(Node join, const std::vector<Node>& values,
                                             const std::vector<VirtualHeap*>& heaps);
  void merge(const Block& block);
  void merge_phi(Node phi, const std::vector<Node>& phis, const std::set<Node>& used,
                 const std::vector<VirtualHeap*>& heaps);

  // track_loops.cpp: objects that go round a loop
  // Guesses that everything stays virtual and unchanged, and learns from the back edge until the guess holds.
  void visit_loop(const LoopInfo& loop);
  VirtualHeap enter_loop(const LoopInfo& loop, const LoopLessons& lessons);
  void close_loop(const LoopInfo& loop, const VirtualHeap& at_header, LoopLessons& lessons);

  Editor& edit_;
  const ControlFlow& flow_;
  const std::set<Node>& candidates_;
  const NodeId original_limit_ = edit_.graph.id_limit();
  VirtualHeap heap_;
  std::vector<VirtualHeap> at_end_;
  std::map<const LoopInfo*, LoopLessons> lessons_;
};

}  // namespace seafan
