// The copies start with the inputs of their originals, and SsaRepair then finds what reaches each.
#include "passes/loops/region_copy.h"

#include <algorithm>
#include <set>

#include "ir/misuse.h"
#include "ir/ssa_repair.h"
#include "ir/values.h"
#include "passes/loops/loop_entry.h"

namespace seafan {
namespace {

using BlockSet = std::set<const Block*>;

// The verifier compares these, or their origins, with other nodes, and cannot do so through a Phi.
bool is_proof_by_identity(Node node) {
  if (node.is(Op::EnsureCapacity) || node.is(Op::CheckValue)) return true;
  if (node.is(Op::LoadField)) return node.field().space == Field::Space::PropertiesPointer;
  if (!refined_input(node)) return false;
  const auto is_view = [&](ShapeId shape) { return node.facts()[shape].kind == CellKind::TypedArray; };
  return node.rep() != Rep::Tagged || is_known(node, TypeMask::String) ||
         std::ranges::any_of(stated_shapes(node), is_view);
}

// What floats on the proof is built again wherever it is used, and needs the proof there too.
bool is_needed_outside(Node proof, const ControlFlow& flow, const BlockSet& members) {
  std::set<Node> seen;
  for (std::vector<Node> pending{proof}; !pending.empty();) {
    const Node node = pending.back();
    pending.pop_back();
    for (const Use& use : node.uses()) {
      const Node user = use.user;
      const bool only_holds = user.is(Op::FrameState) || user.is(Op::VirtualObject) || user.is(Op::Phi);
      if (!use.carries_value() || (node == proof && only_holds)) continue;
      const Block* block = flow.block_of(user.is(Op::Phi) ? user.control().control(use.index) : user);
      if (block && !members.contains(block)) return true;
      if (!block && seen.insert(user).second) pending.push_back(user);
    }
  }
  return false;
}

std::string_view fault_of_form(const ControlFlow& flow, Region region, const BlockSet& members) {
  if (region.empty() || members.size() != region.size()) return "it is empty, or has a block twice";
  const Block& first = *region[0];
  if (!first.head.is(Op::Merge) && !first.head.is(Op::Loop)) return "it does not start where paths meet";
  const auto is_member = [&](const Block* block) { return members.contains(block); };
  for (const Block* block : region) {
    if (block != &first && (block->predecessors.empty() || !std::ranges::all_of(block->predecessors, is_member)))
      return "it has a second entry";
    if (block->head.is(Op::Loop) && !std::ranges::all_of(blocks_of(flow, *block->loop), is_member))
      return "it has only part of a loop";
  }
  return {};
}

class RegionCopy {
 public:
  RegionCopy(Graph& graph, Region region, size_t edge)
      : graph_(graph),
        region_(region),
        members_(region.begin(), region.end()),
        head_(region[0]->head),
        edge_(edge),
        copies_(graph) {}

  NodeMap<Node> run() {
    for (const Block* block : region_) copy_nodes(*block);
    for (Node original : originals_) {
      std::vector<Node> controls;
      for (size_t i = 0; i < original.control_count(); ++i) controls.push_back(copies_[original.control(i)]);
      graph_.set_controls(copies_[original], original == head_ ? std::vector{head_.control(edge_)} : controls);
    }
    for (const Block* block : region_) {
      for (const Block* next : block->successors) {
        if (!members_.contains(next)) join_ways_out(*block, next->head);
      }
    }
    leave_original_entry();

    const ControlFlow flow(graph_);
    SsaRepair repair(graph_, flow);
    for (Node original : originals_) {
      if (original.rep() != Rep::None) repair.add_definition(original, copies_[original]);
    }
    repair.run();
    graph_.sweep();
    return std::move(copies_);
  }

 private:
  void copy_nodes(const Block& block) {
    std::vector<Node> nodes = block.head.phis();
    nodes.insert(nodes.end(), block.nodes.begin(), block.nodes.end());
    for (Node node : nodes) {
      std::vector<Node> states;
      for (size_t i = 0; i < node.state_count(); ++i) states.push_back(node.input(node.value_count() + i));
      const bool is_entry_phi = node.is(Op::Phi) && node.control() == head_;
      const Node copy =
          graph_.add(node == head_ ? Op::Merge : node.op(),
                     is_entry_phi ? std::vector{node.value(edge_)} : node.values(), node.parameters(), states);
      graph_.set_position(copy, node.position());
      graph_.set_on_throw(copy, node.on_throw());
      if (node.is_hoisted()) graph_.set_hoisted(copy);
      originals_.push_back(node);
      copies_[node] = copy;
    }
  }

  void join_ways_out(const Block& from, Node target) {
    const Node last = from.nodes.back();
    if (target.is(Op::Merge)) {
      std::vector<Node> controls = controls_of(target);
      controls.push_back(copies_[last]);
      graph_.set_controls(target, controls);
      for (Node phi : target.phis()) {
        std::vector<Node> values = phi.values();
        values.push_back(phi.value(from.edge_index));
        graph_.set_values(phi, values);
      }
    } else if (target.is(Op::Loop)) {
      const Node state = from.edge_index == 0 ? entry_state(target) : Node();
      graph_.set_control(target, graph_.add(Op::Merge, {}, {}, {}, {last, copies_[last]}), from.edge_index);
      if (state) add_checkpoint(target, state);
    } else {
      const Node merge = graph_.add(Op::Merge, {});
      graph_.move_successor(target, merge);
      copies_[target] = graph_.add(target.op(), {}, {}, {}, {copies_[last]});
      graph_.set_controls(merge, {target, copies_[target]});
    }
  }

  // A loop is now entered by the copy's back edge.
  void leave_original_entry() {
    if (head_.is(Op::Loop)) {
      graph_.set_control(head_, copies_[head_.control(1)], 0);
      for (Node phi : head_.phis()) graph_.set_input(phi, 0, phi.value(1));
      return;
    }
    const auto without_edge = [&](std::vector<Node> inputs) {
      inputs.erase(inputs.begin() + static_cast<ptrdiff_t>(edge_));
      return inputs;
    };
    graph_.set_controls(head_, without_edge(controls_of(head_)));
    for (Node phi : head_.phis()) graph_.set_values(phi, without_edge(phi.values()));
  }

  static std::vector<Node> controls_of(Node join) {
    std::vector<Node> controls;
    for (size_t i = 0; i < join.control_count(); ++i) controls.push_back(join.control(i));
    return controls;
  }

  Graph& graph_;
  const Region region_;
  const BlockSet members_;
  const Node head_;
  const size_t edge_;
  std::vector<Node> originals_;
  NodeMap<Node> copies_;
};

}  // namespace

Region blocks_of(const ControlFlow& flow, const LoopInfo& loop) {
  return Region(flow.blocks()).subspan(loop.header->index, loop.end - loop.header->index);
}

size_t size_of(Region region) {
  size_t size = 0;
  for (const Block* block : region) size += block->nodes.size();
  return size;
}

std::string_view obstacle_to_copying(const ControlFlow& flow, Region region) {
  const BlockSet members(region.begin(), region.end());
  if (const std::string_view fault = fault_of_form(flow, region, members); !fault.empty()) return fault;
  if (std::ranges::any_of(region[0]->head.graph().nodes(), [](Node node) { return static_cast<bool>(node.effect()); }))
    return "reads float already";
  for (const Block* block : region) {
    for (Node node : block->nodes) {
      if (is_proof_by_identity(node) && is_needed_outside(node, flow, members))
        return "code after it relies on one of its checks";
    }
  }
  return {};
}

NodeMap<Node> copy_region(Editor& edit, const ControlFlow& flow, Region region, size_t edge) {
  if (const std::string_view obstacle = obstacle_to_copying(flow, region); !obstacle.empty())
    refuse_misuse(fmt::format("a region cannot be copied: {}", obstacle));
  const Node head = region[0]->head;
  if (edge >= (head.is(Op::Loop) ? 1 : head.control_count()))
    refuse_misuse(fmt::format("a region cannot be copied for its input {}, which is no way in", edge));
  return RegionCopy(edit.graph, region, edge).run();
}

}  // namespace seafan
