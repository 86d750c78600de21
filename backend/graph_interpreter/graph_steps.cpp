// Lays a lowered graph out as steps.
#include <algorithm>
#include <ranges>

#include "backend/graph_interpreter/graph_code.h"
#include "ir/values.h"

namespace seafan {

void GraphCode::lay_out(const CodeJob& job) {
  const Schedule& schedule = lowered.emplace(*this, *typed_, job).schedule();
  assign_slots();
  for (const Block* block : schedule.flow().blocks()) {
    block_starts.push_back(steps.size());
    for (Node node : schedule.nodes_of(*block)) add_step(node, *block);
    if (block->successors.size() == 1) add_jump(*block);
  }
}

// Slots are on the stack, so values that only their own block uses share theirs with those of other blocks.
void GraphCode::assign_slots() {
  const Schedule& schedule = lowered->schedule();
  slots.resize(lowered->graph().id_limit());
  initial_slots.resize(1);
  std::vector<uint32_t> shared;
  const auto new_slot = [&] {
    initial_slots.emplace_back();
    return static_cast<uint32_t>(initial_slots.size() - 1);
  };
  for (const Block* block : schedule.flow().blocks()) {
    size_t taken = 0;
    const auto is_here = [&](const Use& use) {
      return schedule.block_of(use.user) == block && !use.user.is(Op::Phi) && !schedule.is_for_exits_only(use.user);
    };
    for (Node node : schedule.nodes_of(*block)) {
      if ((node.rep() == Rep::None && !node.is(Op::KeepAlive)) || node.rep() == Rep::State) continue;
      if (is_constant(node) || node.is(Op::KeepAlive) || node.is(Op::Phi) ||
          !std::ranges::all_of(node.uses(), is_here)) {
        slots[node.id()] = new_slot();
        if (is_constant(node)) initial_slots.back() = lowered->bits_of(node);
        continue;
      }
      if (taken == shared.size()) shared.push_back(new_slot());
      slots[node.id()] = shared[taken++];
    }
  }
}

void GraphCode::add_step(Node node, const Block& block) {
  // An exit's plan stands for what frame states hold.
  const bool is_for_plans = node.is(Op::FrameState) || node.is(Op::VirtualObject) || node.info().level == Level::Typed;
  if (node == block.head || node.is(Op::Phi) || is_constant(node) || is_for_plans) return;
  Step step{.op = node.op(), .result = slots[node.id()], .node = node};
  for (size_t i = 0; i < std::min(node.value_count(), step.inputs.size()); ++i)
    step.inputs[i] = slots[node.value(i).id()];
  if (node.info().has(ParameterName::width)) {
    step.width = node.width();
    step.number = node.offset();
  }
  if (node.info().can_throw()) step.number = static_cast<int32_t>(lowered->add_call_site(node));
  if (!node.is(Op::Branch)) return steps.push_back(step);
  step.number = static_cast<int32_t>(block.successors[1]->index);
  steps.push_back(step);
  if (block.successors[0]->index != block.index + 1)
    steps.push_back({.op = Op::Merge, .number = static_cast<int32_t>(block.successors[0]->index)});
}

void GraphCode::add_jump(const Block& from) {
  const Block& to = *from.successors[0];
  const auto copy = [&](uint32_t result, uint32_t input) { steps.push_back({Op::Phi, {}, result, {input}}); };
  std::vector<std::pair<uint32_t, uint32_t>> moves;
  for (Node phi : lowered->schedule().nodes_of(to) | std::views::drop(1)) {
    if (!phi.is(Op::Phi)) break;
    const Node input = phi.value(to.index_of(from));
    moves.emplace_back(slots[phi.id()], slots[input.id()]);
    if (!input.is(Op::Phi) || input.control() != to.head || input == phi) continue;
    // Phis all change at once, so one that feeds another is saved first.
    copy(initial_slots.size(), std::exchange(moves.back().second, initial_slots.size()));
    initial_slots.emplace_back();
  }
  for (const auto& [result, input] : moves) copy(result, input);
  steps.push_back({.op = to.head.op(), .number = static_cast<int32_t>(to.index)});
}

}  // namespace seafan
