// Peeling and versioning, as copies of a region. Both see to it that each loop still has a state at its entry.
#include <algorithm>
#include <ranges>

#include "passes/loops/loop_entry.h"
#include "passes/loops/region_copy.h"

namespace seafan {
namespace {

bool has_state_before(Node node) {
  const Exits exits = node.info().exits;
  return exits == Exits::State || exits == Exits::Eager || exits == Exits::Generic;
}

// The last one that no write follows. From there the interpreter only repeats a little work.
Node state_at_back_edge(const LoopInfo& loop) {
  for (const Block* block = loop.latch();; block = block->dominator) {
    for (Node node : block->nodes | std::views::reverse) {
      if (node.writes()) return {};
      if (has_state_before(node)) return node.state();
    }
    if (block->writes_before) return {};
    if (block == loop.header) return entry_state(block->head);
  }
}

// Whether it can be computed at the header, from its Phis.
bool is_known_at_header(Node value, Node header, Invariance& invariance, int depth = 0) {
  constexpr int kMaxDepth = 4;
  if (invariance.holds_for(value) || (value.is(Op::Phi) && value.control() == header)) return true;
  if (value.is_fixed() || value.is(Op::Phi) || depth == kMaxDepth) return false;
  for (size_t i = 0; i < value.input_count(); ++i) {
    if (!is_known_at_header(value.input(i), header, invariance, depth + 1)) return false;
  }
  return true;
}

// The first one that no write precedes. Generic ops write, so among them there is no other.
Node state_at_header(const ControlFlow& flow, const LoopInfo& loop) {
  Invariance invariance(flow, loop);
  for (Node node : loop.header->nodes) {
    if (has_state_before(node))
      return is_known_at_header(node.state(), loop.header->head, invariance) ? node.state() : Node();
    if (node.writes()) break;
  }
  return {};
}

// Of a value that is known at the header.
Node at_entry(Node value, Node header, Invariance& invariance) {
  if (invariance.holds_for(value)) return value;
  if (value.is(Op::Phi)) return value.value(0);
  std::vector<Node> values = value.values(), states;
  for (Node& input : values) input = at_entry(input, header, invariance);
  if (value.state()) states = {at_entry(value.state(), header, invariance)};
  return header.graph().add(value.op(), values, value.parameters(), states);
}

}  // namespace

bool can_keep_entry_state(const ControlFlow& flow, const LoopInfo& loop) {
  return state_at_back_edge(loop) || state_at_header(flow, loop);
}

NodeMap<Node> peel_loop(Editor& edit, const ControlFlow& flow, const LoopInfo& loop) {
  Graph& graph = edit.graph;
  const Node header = loop.header->head;
  const bool has_entry_state = static_cast<bool>(entry_state(header));
  const Node last_state = has_entry_state ? state_at_back_edge(loop) : Node();
  const Node first_state = has_entry_state ? state_at_header(flow, loop) : Node();
  // The copy of this comes to stand ahead of the loop.
  const Node marker = last_state ? graph.add(Op::Checkpoint, {}, {}, {last_state}) : Node();
  if (marker) graph.link_after(marker, header.control(1));

  const ControlFlow marked(graph);
  NodeMap<Node> copies = copy_region(edit, marked, blocks_of(marked, *marked.block_of(header)->loop), 0);
  if (marker) {
    edit.substitute(marker, {});
  } else if (first_state) {
    const ControlFlow peeled(graph);
    Invariance invariance(peeled, *peeled.block_of(header)->loop);
    add_checkpoint(header, at_entry(first_state, header, invariance));
  }
  return copies;
}

bool peel_if_possible(Editor& edit, const ControlFlow& flow, const LoopInfo& loop, size_t room, std::string_view rule) {
  const Node header = loop.header->head;
  const Region body = blocks_of(flow, loop);
  if (size_of(body) > room) return edit.missed(header, "the loop is too large to copy");
  if (entry_state(header) && !can_keep_entry_state(flow, loop))
    return edit.missed(header, "no check could be hoisted out of the rest of the loop");
  if (const std::string_view obstacle = obstacle_to_copying(flow, body); !obstacle.empty())
    return edit.missed(header, "the loop cannot be copied: {}", obstacle);
  if (!edit.rewrite(header, rule)) return false;
  peel_loop(edit, flow, loop);
  return true;
}

NodeMap<Node> version_loop(Editor& edit, const LoopInfo& loop, Node condition, Likelihood likelihood) {
  Graph& graph = edit.graph;
  const Node header = loop.header->head, state = entry_state(header);
  const Node fork = graph.add(Op::Branch, {condition}, {likelihood}, {}, {header.control(0)});
  const Node yes = graph.add(Op::IfTrue, {}, {}, {}, {fork}), no = graph.add(Op::IfFalse, {}, {}, {}, {fork});
  const Node merge = graph.add(Op::Merge, {}, {}, {}, {yes, no});
  graph.set_control(header, merge, 0);
  if (state) add_checkpoint(header, state);

  const ControlFlow flow(graph);
  std::vector<Block*> region{flow.block_of(merge)};
  std::ranges::copy(blocks_of(flow, *flow.block_of(header)->loop), std::back_inserter(region));
  return copy_region(edit, flow, region, 0);
}

}  // namespace seafan
