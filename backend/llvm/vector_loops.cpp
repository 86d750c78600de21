#include "backend/llvm/vector_loops.h"

namespace seafan {
namespace {

bool is_raw_access(Node node) {
  if (node.is(Op::LoadTyped) || node.is(Op::StoreTyped)) return true;
  return (node.is(Op::LoadElement) || node.is(Op::StoreElement)) &&
         node.parameter<ElementsKind>() < ElementsKind::Packed;
}

// Whether it lowers to instructions that have vector forms.
bool is_plain(Node node) {
  const Op op = node.op();
  if (op == Op::Float64Mod || op == Op::Float64Pow || op == Op::Float64Math || op == Op::TruncateToInt32) return false;
  if (op == Op::BoxFloat64 || op == Op::UnboxFloat64) return false;
  return op <= Op::Branch || op == Op::Phi || op == Op::Refine || op == Op::RefineBounds ||
         (op >= Op::Parameter && op <= Op::Select) || (op >= Op::Not && op <= Op::Or) ||
         (op >= Op::BoxInt32 && op <= Op::Float64IsHole) || is_raw_access(node);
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
