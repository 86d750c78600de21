#include "backend/llvm/vector_loops.h"

#include "ir/machine.h"

namespace seafan {
namespace {

bool is_element_access(Node node) {
  return (node.is(Op::LoadAt) || node.is(Op::StoreAt)) && node.alias() != AliasClass::Any;
}

// Whether its instructions have vector forms.
bool is_plain(Node node) {
  const Placement placement = node.info().placement;
  return placement == Placement::Head || placement == Placement::Phi || placement == Placement::Pure ||
         node.is(Op::Branch) || is_element_access(node);
}

bool is_candidate(const Schedule& schedule, const LoopInfo& loop) {
  int exit_count = 0;
  bool touches_memory = false;
  for (uint32_t i = loop.header->index; i < loop.end; ++i) {
    const Block& block = *schedule.flow().blocks()[i];
    for (const Block* next : block.successors) exit_count += !loop.contains(*next);
    for (Node node : schedule.nodes_of(block)) {
      if (!is_plain(node)) return false;
      touches_memory |= is_element_access(node);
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
