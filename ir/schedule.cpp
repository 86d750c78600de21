#include "ir/schedule.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace seafan {
namespace {

bool floats(Node node) { return !node.is_fixed() && !node.is(Op::Phi); }
uint32_t loop_depth(const Block* block) { return block->loop ? block->loop->depth : 0; }

// The first write after `from`, within its block, that a read of `classes` must stay ahead of.
Node next_write(const Block& block, Node from, AliasSet classes) {
  auto at = std::ranges::find(block.nodes, from);
  at = std::find_if(at == block.nodes.end() ? block.nodes.begin() : at + 1, block.nodes.end(),
                    [&](Node node) { return node.writes() & classes; });
  return at == block.nodes.end() ? Node() : *at;
}

// The deepest block from `early` down to `late` that no write of the read's class comes before.
Block* last_block_before_write(Node read, Block* early, Block* late) {
  std::vector<Block*> chain;
  for (Block* block = late; block != early; block = block->dominator) chain.push_back(block);
  Block* safe = early;
  for (; !chain.empty(); chain.pop_back()) {
    if (next_write(*safe, read.effect(), read.reads()) || (chain.back()->writes_before & read.reads())) break;
    safe = chain.back();
  }
  return safe;
}

// Out of as many loops as its inputs allow, unless it is only needed in a cold block.
Block* least_frequent_block(Block* early, Block* late) {
  Block* best = late;
  if (late->is_cold) return late;
  for (LoopInfo* loop = late->loop; loop && early->dominates(*loop->preheader()); loop = loop->parent) {
    if (loop_depth(loop->preheader()) < loop_depth(best)) best = loop->preheader();
  }
  return best;
}

std::vector<Node> parameters_in_order(Graph& graph) {
  std::vector<Node> parameters = graph.nodes_of(Op::Parameter);
  std::ranges::sort(parameters, std::greater(), [](Node parameter) { return parameter.reg(); });
  return parameters;
}

}  // namespace

Schedule::Schedule(Graph& graph)
    : flow_(graph.control_flow()), nodes_(flow_->blocks().size()), block_of_(graph), for_exits_only_(graph) {
  const std::vector<Node> order = inputs_first_order(graph, *flow_);
  place_early(order);
  place_late(order);
  order_within_blocks(graph, order);
}

Schedule::Schedule(Graph& graph, std::span<const Anchored> made)
    : flow_(std::make_shared<ControlFlow>(graph, /*finds_writes=*/false)),
      nodes_(flow_->blocks().size()),
      block_of_(graph),
      for_exits_only_(graph) {
  NodeMap<NodeId> followers(graph);
  const auto put_first_after = [&](Node anchor, Node node) {
    followers[node] = std::exchange(followers[anchor], node.id());
  };
  for (const auto& [node, anchor] : made | std::views::reverse) {
    if (!node.is_removed()) put_first_after(anchor, node);
  }
  for (Node parameter : parameters_in_order(graph) | std::views::reverse) put_first_after(graph.start(), parameter);
  std::vector<Node> nodes;
  for (const Block* block : flow_->blocks()) {
    if (block->predecessors.size() > 1) {
      for (Node phi : block->head.phis() | std::views::reverse) put_first_after(block->head, phi);
    }
    nodes.clear();
    for (Node fixed : block->nodes) {
      for (Node node = fixed; node; node = graph.node(followers[node])) nodes.push_back(node);
    }
    nodes_[block->index] = nodes;
  }
}

void Schedule::place_early(const std::vector<Node>& order) {
  for (Node node : order) {
    Block* block = flow_->block_of(node);
    if (!block) {
      block = flow_->blocks()[0];
      // A frame state goes where its users are, however early it could be.
      for (size_t i = 0, count = node.is(Op::FrameState) ? 0 : node.input_count(); i < count; ++i) {
        Block* defined = block_of_[node.input(i)];
        block = defined->dominator_depth > block->dominator_depth ? defined : block;
      }
    }
    block_of_[node] = block;
  }
}

void Schedule::place_late(const std::vector<Node>& order) {
  for (auto at = order.rbegin(); at != order.rend(); ++at) {
    const Node node = *at;
    if (!floats(node)) continue;
    Block* late = nullptr;
    bool is_for_exits = node.info().placement == Placement::Pure && !node.is(Op::Parameter);
    node.for_each_use([&](const Use& use) {
      Block* needed = block_of_[use.user];
      if (!needed) return;
      if (use.user.is(Op::Phi)) needed = needed->predecessors[use.index];
      late = late && late != needed ? common_dominator(late, needed) : needed;
      is_for_exits &= use.kind == EdgeKind::State || for_exits_only_[use.user];
    });
    for_exits_only_[node] = is_for_exits;
    Block* early = block_of_[node];
    if (node.is(Op::Parameter)) continue;
    if (node.effect()) late = last_block_before_write(node, early, late);
    block_of_[node] = is_for_exits ? late : least_frequent_block(early, late);
  }
}

void Schedule::order_within_blocks(Graph& graph, const std::vector<Node>& order) {
  // The floating nodes of each block, as a list in that order.
  std::vector<NodeId> first_floating(nodes_.size());
  NodeMap<NodeId> next_floating(graph);
  for (Node node : order | std::views::reverse) {
    if (floats(node)) next_floating[node] = std::exchange(first_floating[block_of_[node]->index], node.id());
  }
  std::multimap<Node, Node> reads_ahead_of;
  for (Node node : order) {
    if (const Node write = node.effect() ? next_write(*block_of_[node], node.effect(), node.reads()) : Node())
      reads_ahead_of.emplace(write, node);
  }

  InputsFirstWalk walk(graph);
  std::vector<Node> nodes;
  const auto place = [&](Node node) { walk.append(node, nodes); };
  for (const Block* block : flow_->blocks()) {
    nodes.clear();
    place(block->head);
    if (block->predecessors.size() != 1)
      std::ranges::for_each(block->index ? block->head.phis() : parameters_in_order(graph), place);
    for (Node node : block->nodes) {
      if (node.info().placement == Placement::Tail) break;
      for (auto [read, end] = reads_ahead_of.equal_range(node); read != end; ++read) place(read->second);
      place(node);
    }
    for (Node node = graph.node(first_floating[block->index]); node; node = graph.node(next_floating[node]))
      place(node);
    place(block->nodes.back());
    nodes_[block->index] = nodes;
  }
}

}  // namespace seafan
