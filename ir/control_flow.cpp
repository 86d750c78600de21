#include "ir/control_flow.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "ir/op_groups.h"

namespace seafan {
namespace {

bool is_join(Node node) { return node.is(Op::Merge) || node.is(Op::Loop); }
bool is_back_edge(const Block& from, const Block& to) { return to.head.is(Op::Loop) && to.predecessors[1] == &from; }

void add_edge(Block& from, Block& to, uint32_t index) {
  to.predecessors[index] = &from;
  from.edge_index = index;
  from.successors[to.head.is(Op::IfFalse)] = &to;
}

// Walks back from the latch. Inner loops are found first, and are stepped over.
void collect_members(LoopInfo& loop) {
  loop.header->loop = &loop;
  std::vector<Block*> pending{loop.latch()};
  while (!pending.empty()) {
    Block* block = pending.back();
    pending.pop_back();
    if (!block->loop) {
      block->loop = &loop;
      pending.insert(pending.end(), block->predecessors.begin(), block->predecessors.end());
      continue;
    }
    LoopInfo* outermost = block->loop;
    while (outermost->parent) outermost = outermost->parent;
    if (outermost == &loop) continue;
    outermost->parent = &loop;
    loop.children.insert(loop.children.begin(), outermost);
    pending.push_back(outermost->preheader());
  }
}

// Depth first with the true side ahead, holding back each block that leaves a loop until the loop is complete.
std::vector<Block*> source_order(Block* entry, size_t block_count) {
  struct Level {
    LoopInfo* loop;
    std::vector<Block*> ready;
  };
  std::vector<uint32_t> arrived(block_count);
  std::vector<Block*> order;
  std::vector<Level> levels{{nullptr, {entry}}};
  while (!levels.empty()) {
    if (levels.back().ready.empty()) {
      if (levels.back().loop) levels.back().loop->end = order.size();
      levels.pop_back();
      continue;
    }
    Block* block = levels.back().ready.back();
    levels.back().ready.pop_back();
    order.push_back(block);
    if (block->head.is(Op::Loop)) levels.push_back({block->loop, {}});
    for (auto at = block->successors.rbegin(); at != block->successors.rend(); ++at) {
      Block* successor = *at;
      if (is_back_edge(*block, *successor)) continue;
      if (successor->head.is(Op::Merge) && ++arrived[successor->index] < successor->predecessors.size()) continue;
      const LoopInfo* home = successor->head.is(Op::Loop) ? successor->loop->parent : successor->loop;
      std::ranges::find(levels, home, &Level::loop)->ready.push_back(successor);
    }
  }
  return order;
}

// Two leaps of one length make one leap, as in a skew binary number.
void set_dominator(Block& block, Block* dominator) {
  Block* far = dominator->far_dominator;
  const bool leaps_match =
      dominator->dominator_depth - far->dominator_depth == far->dominator_depth - far->far_dominator->dominator_depth;
  block.dominator = dominator;
  block.far_dominator = leaps_match ? far->far_dominator : dominator;
  block.dominator_depth = dominator->dominator_depth + 1;
  constexpr size_t kUsualCount = 3;
  dominator->dominated.reserve(kUsualCount);
  dominator->dominated.push_back(&block);
}

void find_dominators(const std::vector<Block*>& order) {
  order[0]->far_dominator = order[0];
  for (Block* block : std::span(order).subspan(1)) {
    Block* common = block->predecessors[0];
    if (block->head.is(Op::Merge)) {
      for (Block* other : std::span(block->predecessors).subspan(1)) common = common_dominator(common, other);
    }
    set_dominator(*block, common);
  }
  std::vector<uint32_t> subtree_size(order.size(), 1);
  for (size_t i = order.size(); i-- > 1;) subtree_size[order[i]->dominator->index] += subtree_size[i];
  // A block's range grows as those that it dominates take their parts of it.
  for (Block* block : order) {
    if (block->dominator) {
      block->dominator_entry = block->dominator->dominator_exit;
      block->dominator->dominator_exit += subtree_size[block->index];
    }
    block->dominator_exit = block->dominator_entry + 1;
  }
}

void find_cold_blocks(const std::vector<Block*>& order) {
  const auto is_cold = [](const Block* block) { return block->is_cold; };
  for (auto at = order.rbegin(); at != order.rend(); ++at) {
    Block& block = **at;
    const Node last = block.nodes.back();
    block.is_cold = block.successors.empty() ? last.is(Op::Deoptimize) || last.is(Op::Unreachable)
                                             : std::ranges::all_of(block.successors, is_cold);
  }
  for (Block* block : order) {
    if (block->predecessors.empty()) continue;
    if (block->head.is(Op::IfTrue) || block->head.is(Op::IfFalse)) {
      const Likelihood against = block->head.is(Op::IfTrue) ? Likelihood::Unlikely : Likelihood::Likely;
      block->is_cold |= block->head.control().likelihood() == against;
    }
    block->is_cold |= !block->head.is(Op::Loop) && std::ranges::all_of(block->predecessors, is_cold);
  }
}

void find_writes_before(const std::vector<Block*>& order) {
  // For each block, what may be written from the end of its far dominator to its own end.
  std::vector<AliasSet> far_writes(order.size());
  const auto writes_between = [&](const Block* top, const Block* bottom) {
    AliasSet writes = alias::None;
    while (bottom != top) {
      const bool leaps = bottom->far_dominator->dominator_depth >= top->dominator_depth;
      writes |= leaps ? far_writes[bottom->index] : bottom->writes | bottom->writes_before;
      bottom = leaps ? bottom->far_dominator : bottom->dominator;
    }
    return writes;
  };
  for (Block* block : std::span(order).subspan(1)) {
    if (block->head.is(Op::Loop)) {
      block->writes_before = block->loop->writes;
    } else {
      for (const Block* path : block->predecessors) block->writes_before |= writes_between(block->dominator, path);
    }
    far_writes[block->index] =
        block->writes | block->writes_before | writes_between(block->far_dominator, block->dominator);
  }
}

}  // namespace

ControlFlow::ControlFlow(Graph& graph, bool finds_writes) : block_of_(graph) {
  graph.facts.work.spend(graph.id_limit());
  find_blocks(graph);
  if (graph.has_loops()) find_loops();
  find_dominators(order_);
  find_cold_blocks(order_);
  if (finds_writes) find_writes();
}

// Depth first with the true side ahead, and each after all that lead to it but by a back edge.
void ControlFlow::find_blocks(Graph& graph) {
  constexpr OpSet kHeads{Op::Start, Op::Merge, Op::Loop, Op::IfTrue, Op::IfFalse};
  const size_t count = graph.count_of(kHeads);
  blocks_ = std::make_unique<Block[]>(count);
  order_.reserve(count);
  NodeMap<uint32_t> arrivals(graph);
  std::vector<Node> pending{graph.start()}, chain;
  while (!pending.empty()) {
    Block& block = blocks_[order_.size()];
    block.index = order_.size();
    order_.push_back(&block);
    Node node = block.head = pending.back();
    pending.pop_back();
    block.predecessors = std::vector<Block*>(node.control_count());
    for (uint32_t i = 0; i < (node.is(Op::Loop) ? 1 : node.control_count()); ++i)
      add_edge(*block_of_[node.control(i)], block, i);
    if (is_join(node)) {
      node.for_each_use([&](const Use& use) {
        if (use.user.is(Op::Phi)) block_of_[use.user] = &block;
      });
    }
    chain.clear();
    do {
      chain.push_back(node);
      block_of_[node] = &block;
      node = node.next();
    } while (node && !is_join(node));
    block.nodes = chain;

    if (const Node last = chain.back(); last.is(Op::Branch)) {
      block.successors = std::vector<Block*>(2);
      pending.push_back(last.successor(false));
      pending.push_back(last.successor(true));
    } else if (node) {
      block.successors = std::vector<Block*>(1);
      if (++arrivals[node] == (node.is(Op::Loop) ? 1 : node.control_count())) pending.push_back(node);
      if (block_of_[node]) add_edge(block, *block_of_[node], 1);
    }
  }
}

void ControlFlow::find_loops() {
  for (Block* block : order_ | std::views::reverse) {
    if (!block->head.is(Op::Loop)) continue;
    loops_.push_back(std::make_unique<LoopInfo>(LoopInfo{block}));
    collect_members(*loops_.back());
    loop_order_.push_back(loops_.back().get());
  }
  for (LoopInfo* loop : loop_order_ | std::views::reverse) loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
  order_ = source_order(order_[0], order_.size());
  for (uint32_t index = 0; index < order_.size(); ++index) order_[index]->index = index;
}

void ControlFlow::find_writes() {
  for (Block* block : order_) {
    for (Node node : block->nodes) block->writes |= node.writes();
    if (block->loop) block->loop->writes |= block->writes;
  }
  for (LoopInfo* loop : loop_order_) {
    if (loop->parent) loop->parent->writes |= loop->writes;
  }
  find_writes_before(order_);
}

Likelihood likelihood_of_branch(const Block& block) {
  const Block &yes = *block.successors[0], &no = *block.successors[1];
  if (yes.is_cold == no.is_cold) return block.nodes.back().likelihood();
  return yes.is_cold ? Likelihood::Unlikely : Likelihood::Likely;
}

Block* common_dominator(Block* a, Block* b) {
  if (a->dominator_depth < b->dominator_depth) std::swap(a, b);
  while (a->dominator_depth > b->dominator_depth)
    a = a->far_dominator->dominator_depth >= b->dominator_depth ? a->far_dominator : a->dominator;
  while (a != b) {
    const bool leaps = a->far_dominator != b->far_dominator;
    a = leaps ? a->far_dominator : a->dominator;
    b = leaps ? b->far_dominator : b->dominator;
  }
  return a;
}

void InputsFirstWalk::append_unseen(Node node, std::vector<Node>& list) {
  seen_[node] = true;
  for (size_t next = 0;;) {
    const size_t count = node.is(Op::Phi) ? 0 : node.input_count() - node.control_count();
    while (next < count && seen_[node.input(next)]) ++next;
    if (next < count) {
      path_.emplace_back(node, next + 1);
      node = node.input(std::exchange(next, 0));
      seen_[node] = true;
      continue;
    }
    list.push_back(node);
    if (path_.empty()) return;
    std::tie(node, next) = path_.back();
    path_.pop_back();
  }
}

std::vector<Node> inputs_first_order(Graph& graph, const ControlFlow& flow) {
  std::vector<Node> order;
  order.reserve(graph.id_limit());
  InputsFirstWalk walk(graph);
  const auto visit = [&](Node node) { walk.append(node, order); };
  for (const Block* block : flow.blocks()) {
    visit(block->head);
    if (is_join(block->head)) std::ranges::for_each(block->head.phis(), visit);
    std::ranges::for_each(block->nodes, visit);
    if (block->successors.size() != 1) continue;
    const Block& join = *block->successors[0];
    for (Node phi : join.head.phis()) visit(phi.value(join.index_of(*block)));
  }
  return order;
}

}  // namespace seafan
