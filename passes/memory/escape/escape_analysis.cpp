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
#include "passes/memory/escape/tracker.h"
#include "passes/pipeline.h"

namespace seafan {

void analyze_escapes(Editor& edit) {
  std::set<Node> candidates;
  for (Node node : edit.graph.nodes()) {
    if (node.is(Op::Allocate)) candidates.insert(node);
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
