#include "backend/fast/lifetimes.h"

#include <algorithm>
#include <queue>
#include <ranges>

namespace seafan::fast {
namespace {

void note_definitions(LowCode& code) {
  for (const LowBlock& block : code.blocks) {
    const auto define = [&](ValueId id, Time time) {
      LowValue& value = code.values[id];
      value.block = block.block->index;
      value.start = value.end = time;
    };
    for (const LowPhi& phi : block.phis.of(code.phis)) define(phi.value, start_of(block));
    for (uint32_t i = block.instructions.first; i < block.instructions.first + block.instructions.count; ++i) {
      if (code.instructions[i].result) define(code.instructions[i].result, 2 * i + 1);
    }
  }
}

Time end_of(const LowCode& code, const LoopInfo& loop) { return end_of(code.blocks[loop.end - 1]); }

void extend(const LowCode& code, LowValue& value, Time use, const LoopInfo* loop) {
  for (; loop && loop->header->index > value.block; loop = loop->parent) use = end_of(code, *loop);
  value.end = std::max(value.end, use);
  if (!value.node.is(Op::Phi)) return;
  const LoopInfo* own = code.blocks[value.block].block->loop;
  if (own && use <= end_of(code, *own)) value.end_in_loop = std::max(value.end_in_loop, use);
}

// A Phi's slot is written at the end of each block before it.
std::pair<Time, Time> lifetime_of_slot(const LowCode& code, const LowValue& value) {
  // That is all that it is for.
  if (value.node.is(Op::KeepAlive)) return {0, kNever};
  std::pair lifetime(value.start, value.end);
  if (!value.node.is(Op::Phi)) return lifetime;
  for (const Block* before : code.blocks[value.block].block->predecessors) {
    const Time jump = end_of(code.blocks[before->index]);
    lifetime = {std::min(lifetime.first, jump - 1), std::max(lifetime.second, jump)};
  }
  return lifetime;
}

}  // namespace

std::vector<LoopUsage> find_lifetimes(LowCode& code) {
  note_definitions(code);
  std::vector<LoopUsage> loops(code.blocks.size());
  std::vector<const Block*> last_seen_in(code.plans.size());
  for (const LowBlock& low : code.blocks | std::views::reverse) {
    const Block& block = *low.block;
    const LoopInfo* loop = block.loop;
    const bool is_usual = !block.is_cold || (loop && loop->header->is_cold);
    for (const Block* next : block.successors) {
      for (const LoopInfo* left = loop; left && !left->contains(*next); left = left->parent)
        loops[left->header->index].last_exit = std::max(loops[left->header->index].last_exit, end_of(low) + 1);
    }
    LoopUsage* usage = loop && is_usual ? &loops[loop->header->index] : nullptr;
    for (uint32_t i = low.instructions.first + low.instructions.count; i-- > low.instructions.first;) {
      const Instruction& instruction = code.instructions[i];
      if (usage) usage->clobbers |= instruction.clobbers;
      if (instruction.plan >= 0 && std::exchange(last_seen_in[instruction.plan], &block) != &block) {
        for (ValueId id : code.plans[instruction.plan].values) extend(code, code.values[id], 2 * i + 1, loop);
      }
      const std::span<Operand> operands = instruction.operands.of(code.operands);
      for (Operand& operand : operands) operand.next_use = code.values[operand.value].next_use;
      for (const Operand& operand : operands) {
        LowValue& value = code.values[operand.value];
        extend(code, value, 2 * i, loop);
        if (is_usual) value.next_use = 2 * i;
      }
      for (const Operand& operand : operands.first(instruction.register_count)) {
        if (usage && code.values[operand.value].block < loop->header->index) usage->invariants.push_back(operand.value);
      }
    }
  }
  for (const LowBlock& block : code.blocks) {
    LoopUsage& usage = loops[block.block->index];
    std::ranges::reverse(usage.invariants);
    for (const LowPhi& phi : block.phis.of(code.phis)) {
      LowValue& value = code.values[phi.value];
      value.end_in_loop =
          block.block->head.is(Op::Loop) ? std::max({value.end_in_loop, usage.last_exit, value.start}) : 0;
    }
  }
  return loops;
}

void assign_slots(LowCode& code) {
  std::vector<std::pair<std::pair<Time, Time>, LowValue*>> waiting;
  for (LowValue& value : code.values) {
    if (value.needs_slot && !value.is_constant) waiting.emplace_back(lifetime_of_slot(code, value), &value);
  }
  std::ranges::sort(waiting);
  using Tenancy = std::pair<Time, uint32_t>;  // until when, and which slot
  std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>> taken;
  for (const auto& [lifetime, value] : waiting) {
    const bool can_reuse = !taken.empty() && taken.top().first < lifetime.first;
    value->slot = can_reuse ? taken.top().second : code.slot_count++;
    if (can_reuse) taken.pop();
    taken.emplace(lifetime.second, value->slot);
  }
}

}  // namespace seafan::fast
