#include "backend/llvm/vector_loops.h"

#include <algorithm>

#include "ir/op_groups.h"

namespace seafan {
namespace {

bool is_raw_access(Node node) {
  if (node.is(Op::LoadTyped) || node.is(Op::StoreTyped)) return true;
  return (node.is(Op::LoadElement) || node.is(Op::StoreElement)) &&
         (holds_smis(node.parameter<ElementsKind>()) || holds_doubles(node.parameter<ElementsKind>()));
}

// Whether it lowers to instructions that have vector forms: all pure ops on unboxed values do, but a few that call.
bool is_plain(Node node) {
  using enum Op;
  constexpr OpSet kCalling{Float64Mod, Float64Pow, Float64Math, TruncateToInt32};
  constexpr OpSet kFree =
      ops::kConstants | OpSet{Branch, Phi, Refine, RefineBounds, Parameter, Select, BoxInt32, BoxBool, UnboxInt32};
  const OpInfo& row = node.info();
  if (row.placement == Placement::Head || kFree.has(node.op()) || is_raw_access(node)) return true;
  const bool is_unboxed = row.result != Rep::Tagged && std::ranges::count(row.inputs, Rep::Tagged) == 0;
  return row.placement == Placement::Pure && is_unboxed && !kCalling.has(node.op());
}

bool is_candidate(const Schedule& schedule, const LoopInfo& loop) {
  int exit_count = 0;
  bool touches_memory = false;
  for (uint32_t i = loop.header->index; i < loop.end; ++i) {
    const Block& block = *schedule.flow().blocks()[i];
    for (const Block* next : block.successors) exit_count += !loop.contains(*next);
    for (Node node : schedule.nodes_of(block)) {
      if (!is_plain(node) && !schedule.is_for_exits_only(node)) return false;
      touches_memory |= is_raw_access(node);
    }
  }
  return exit_count == 1 && touches_memory;
}

}  // namespace

std::vector<const LoopInfo*> find_vector_loops(const Schedule& schedule) {
  std::vector<const LoopInfo*> found;
  for (const LoopInfo* loop : schedule.flow().loops()) {
    if (loop->children.empty() && is_candidate(schedule, *loop)) found.push_back(loop);
  }
  return found;
}

}  // namespace seafan
