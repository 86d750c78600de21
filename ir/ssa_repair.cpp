#include "ir/ssa_repair.h"

#include <utility>

#include "ir/misuse.h"

namespace seafan {
namespace {

constexpr uint32_t kEndOfBlock = UINT32_MAX;

bool floats(Node node) { return !node.is_fixed() && !node.is(Op::Phi); }

}  // namespace

SsaRepair::SsaRepair(Graph& graph, const ControlFlow& flow)
    : graph_(graph), flow_(flow), ranks_(graph), is_definition_(graph), is_dependent_(graph) {
  for (const Block* block : flow.blocks()) {
    for (uint32_t rank = 0; rank < block->nodes.size(); ++rank) ranks_[block->nodes[rank]] = rank;
  }
}

void SsaRepair::add_definition(Node value, Node other) {
  if (!flow_.block_of(value) || !flow_.block_of(other) || value.rep() != other.rep())
    refuse_misuse(
        "the definitions of one value must be fixed nodes or Phis of one representation, in the control flow");
  std::vector<Node>& definitions = variables_[value].definitions;
  if (definitions.empty()) definitions.push_back(value);
  definitions.push_back(other);
  is_definition_[value] = is_definition_[other] = true;
}

void SsaRepair::run() {
  find_frontiers();
  mark_dependents();
  for (const Block* block : flow_.blocks()) repair_block(*block);
  while (!new_phis_.empty()) {
    const Node phi = new_phis_.back();
    new_phis_.pop_back();
    const Block& join = *flow_.block_of(phi.control());
    for (size_t edge = 0; edge < phi.value_count(); ++edge) {
      if (variables_.contains(phi.value(edge)))
        graph_.set_input(phi, edge, reaching(phi.value(edge), *join.predecessors[edge], kEndOfBlock));
    }
  }
}

// A block's frontier is where its dominance ends.
void SsaRepair::find_frontiers() {
  frontiers_.resize(flow_.blocks().size());
  for (const Block* join : flow_.blocks()) {
    for (const Block* block : join->predecessors) {
      while (block != join->dominator && frontiers_[block->index].insert(join->index).second) block = block->dominator;
    }
  }
}

void SsaRepair::mark_dependents() {
  std::vector<Node> pending;
  const auto mark = [&](Node node) {
    if (!std::exchange(is_dependent_[node], true)) pending.push_back(node);
  };
  for (const auto& [value, variable] : variables_) mark(value);
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    node.for_each_use([&](const Use& use) {
      if (use.user.effect()) refuse_misuse("SSA form cannot be repaired after float-reads");
      if (use.carries_value() && floats(use.user)) mark(use.user);
    });
  }
}

// The iterated frontier of its definitions.
const SsaRepair::Blocks& SsaRepair::joins_of(Variable& variable) {
  if (variable.joins) return *variable.joins;
  Blocks defining;
  for (Node definition : variable.definitions) defining.insert(flow_.block_of(definition)->index);
  const auto [entry, is_new] = joins_.try_emplace(defining);
  for (std::vector<uint32_t> pending(defining.begin(), defining.end()); is_new && !pending.empty();) {
    const Blocks& frontier = frontiers_[pending.back()];
    pending.pop_back();
    graph_.facts.work.spend(frontier.size());
    for (uint32_t join : frontier) {
      if (entry->second.insert(join).second) pending.push_back(join);
    }
  }
  return *(variable.joins = &entry->second);
}

Node SsaRepair::defined_in(const Variable& variable, const Block& block, uint32_t before_rank) const {
  Node last;
  for (Node definition : variable.definitions) {
    const uint32_t rank = ranks_[definition];
    if (flow_.block_of(definition) == &block && rank < before_rank && (!last || rank > ranks_[last])) last = definition;
  }
  return last;
}

Node SsaRepair::reaching(Node value, const Block& block, uint32_t rank) {
  Variable& variable = variables_.at(value);
  if (const Node here = defined_in(variable, block, rank)) return here;
  Node& found = variable.at_start[block.index];
  for (const Block* above = &block; !found; above = above->dominator) {
    if (!above) refuse_misuse(fmt::format("a path to a use of %{} passes none of its definitions", value.id()));
    graph_.facts.work.spend(1);
    if (above != &block && (found = defined_in(variable, *above, kEndOfBlock))) break;
    if (const auto known = variable.at_start.find(above->index); known != variable.at_start.end())
      found = known->second;
    if (found || !joins_of(variable).contains(above->index)) continue;
    // Its inputs are looked up last, since they may lead round a loop to itself.
    found = graph_.add(Op::Phi, std::vector(above->predecessors.size(), value), {value.rep()}, {}, {above->head});
    graph_.set_position(found, value.position());
    new_phis_.push_back(variable.at_start[above->index] = found);
  }
  return found;
}

Node SsaRepair::rebuilt(Node value, const Block& block, uint32_t rank) {
  if (!is_dependent_[value]) return value;
  if (!floats(value)) return reaching(value, block, rank);
  if (const auto known = rebuilt_here_.find(value); known != rebuilt_here_.end()) return known->second;
  std::vector<Node> inputs;
  bool is_same = true;
  for (size_t i = 0; i < value.input_count(); ++i) {
    inputs.push_back(rebuilt(value.input(i), block, rank));
    is_same &= inputs.back() == value.input(i);
  }
  graph_.facts.work.spend(inputs.size());
  if (is_same) return rebuilt_here_[value] = value;
  Node& copy = rebuilt_on_[{value, inputs}];
  if (!copy) {
    const std::span<const Node> all(inputs);
    copy = graph_.add(value.op(), all.first(value.value_count()), value.parameters(), all.subspan(value.value_count()));
    graph_.set_position(copy, value.position());
  }
  return rebuilt_here_[value] = copy;
}

void SsaRepair::repair_block(const Block& block) {
  const auto repair = [&](Node user, size_t index, uint32_t rank) {
    const Node input = rebuilt(user.input(index), block, rank);
    if (input != user.input(index)) graph_.set_input(user, index, input);
  };
  rebuilt_here_.clear();
  for (Node node : block.nodes) {
    for (size_t i = 0; i < node.value_count() + node.state_count(); ++i) repair(node, i, ranks_[node]);
    if (is_definition_[node]) rebuilt_here_.clear();
  }
  if (block.successors.size() != 1) return;
  for (Node phi : block.successors[0]->head.phis()) repair(phi, block.edge_index, kEndOfBlock);
}

}  // namespace seafan
