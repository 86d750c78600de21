// Partial escape analysis. A new object stays virtual, a list of values, until something needs it to exist; only on
// that path is it allocated, with the words that it has by then. Exits rebuild it from a VirtualObject.
//
//   %p = Allocate<@point> ..., %x          Branch %c, kept, local
//   Branch %c, kept, local                 kept:  %p = Allocate<@point> ..., %x
//   kept:  Return %p                =>            Return %p
//   local: %v = LoadField<@x> %p           local: Return %x
//          Return %v
//
// Sound because nothing can read or change an object that nothing has been given. Needs literals, closures and
// constructors to be Allocates, so it runs after inlining. Objects that would form a cycle are allocated.
//
// This file finds the candidates and announces the rewrites, tracker.h follows the objects through the graph, and
// plan.h materializes them and changes the graph.
#include "ir/values.h"
#include "passes/memory/escape/tracker.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// Whether it is only ever handed on, so that the most to gain is a later allocation. The parts of an object go with it.
bool escapes_untouched(Node object, int depth = 0) {
  constexpr int kDeepestPart = 3;
  const auto may_gain = [&](const Use& use) {
    const Node user = use.user;
    if (use.kind != EdgeKind::Value || user.is(Op::FrameState)) return false;
    if (user.is(Op::Allocate)) return depth == kDeepestPart || !escapes_untouched(user, depth + 1);
    if (user.is(Op::StoreField)) return use.index == 0 || unrefined(user.value()).is(Op::Allocate);
    return !user.is(Op::Return) && !user.info().can_throw();
  };
  const auto needs_it = [](const Use& use) { return use.kind == EdgeKind::Value && !use.user.is(Op::FrameState); };
  return object.find_use(needs_it) && !object.find_use(may_gain);
}

}  // namespace

void analyze_escapes(Editor& edit) {
  std::set<Node> candidates;
  for (Node node : edit.graph.nodes_of(Op::Allocate)) {
    if (!edit.is_hasty || !escapes_untouched(node)) candidates.insert(node);
  }
  if (candidates.empty()) return;
  const ControlFlow& flow = edit.control_flow();
  ObjectTracker tracker(edit, flow, candidates);
  std::map<Node, Node> escapes_at;
  for (const PlannedEdit& planned : tracker.plan.edits) {
    if (planned.kind == PlannedEdit::Kind::Link) escapes_at.emplace(planned.origin, planned.other);
  }
  const size_t forbidden_count = std::erase_if(candidates, [&](Node allocation) {
    const auto escape = escapes_at.find(allocation);
    if (escape == escapes_at.end()) return !edit.rewrite(allocation, "remove-allocation");
    edit.missed(allocation, "the object escapes at {}", escape->second.info().name);
    return !edit.rewrite(allocation, "sink-allocation");
  });
  if (forbidden_count == 0) return tracker.plan.apply();
  edit.graph.sweep();
  ObjectTracker(edit, flow, candidates).plan.apply();
}

}  // namespace seafan
