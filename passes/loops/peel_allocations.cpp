// Peels a loop that replaces an object in each iteration but is entered with one from elsewhere, as every loop is under
// on-stack replacement.
//
//   loop: %p = Phi %argument, %next            %second = Allocate ...        (the first iteration)
//         %next = Allocate ...           =>    loop: %p = Phi %second, %next
//
// Escape analysis keeps a Phi virtual only if all its inputs are, and now they are. Sound because it only copies. Runs
// just before escape analysis, and leaves a loop that stores its objects or hands them to a call.
#include <algorithm>
#include <set>

#include "ir/op_groups.h"
#include "ir/values.h"
#include "passes/loops/region_copy.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// In fixed nodes, for one graph.
constexpr size_t kMostCopied = 240;

constexpr OpSet kOnlyLook{Op::LoadField, Op::LoadImmutable, Op::StoreField, Op::StoreShape,
                          Op::HasShape,  Op::IsType,        Op::IsTruthy,   Op::SameWord};

// Whether the loop does nothing with the object that would need it to exist.
bool may_stay_virtual(Node object, Node phi, const ControlFlow& flow, const LoopInfo& loop) {
  return std::ranges::all_of(object.uses(), [&](const Use& use) {
    const Block* block = flow.block_of(use.user);
    if (use.kind != EdgeKind::Value || use.user.is(Op::FrameState) || use.user == phi) return true;
    if (block && !loop.contains(*block)) return true;
    if (refined_input(use.user) == object) return may_stay_virtual(use.user, phi, flow, loop);
    return use.index == 0 && kOnlyLook.has(use.user.op());
  });
}

bool is_always_new(Node value, std::set<Node>& seen) {
  const Node origin = unrefined(value);
  if (!origin.is(Op::Phi)) return origin.is(Op::Allocate);
  return !seen.insert(origin).second ||
         std::ranges::all_of(origin.values(), [&](Node input) { return is_always_new(input, seen); });
}

bool is_replaced_each_time(Node phi, const ControlFlow& flow, const LoopInfo& loop) {
  const Node next = unrefined(phi.value(1));
  if (!next.is(Op::Allocate) || !loop.contains(*flow.block_of(next))) return false;
  std::set<Node> seen;
  return may_stay_virtual(next, phi, flow, loop) && may_stay_virtual(phi, phi, flow, loop) &&
         !is_always_new(phi.value(0), seen);
}

}  // namespace

void peel_allocations(Editor& edit) {
  // Most graphs have none, and need no control flow.
  std::set<Node> headers;
  for (Node node : edit.graph.nodes_of(Op::Phi)) {
    if (node.control().is(Op::Loop) && unrefined(node.value(1)).is(Op::Allocate)) headers.insert(node.control());
  }
  size_t room = kMostCopied;
  for (Node header : headers) {
    const ControlFlow& flow = edit.control_flow();
    const LoopInfo& loop = *flow.block_of(header)->loop;
    const auto gains = [&](Node phi) { return is_replaced_each_time(phi, flow, loop); };
    if (loop.header->is_cold || std::ranges::none_of(header.phis(), gains)) continue;
    if (peel_if_possible(edit, flow, loop, room, "peel-for-new-object")) room -= size_of(blocks_of(flow, loop));
  }
}

}  // namespace seafan
