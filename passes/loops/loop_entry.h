// What the passes that move work ahead of a loop share.
#pragma once

#include "ir/control_flow.h"
#include "ir/editor.h"

namespace seafan {

// The frame state on entering the loop, if a check placed just ahead of it may still resume there; else null.
Node entry_state(Node loop);

// Links a node that is in no chain just ahead of the loop. A check gets the entry state, and is marked as hoisted.
void place_before_loop(Node node, Node loop);

// Puts a Checkpoint just ahead of the loop, whose entry state this then is.
void add_checkpoint(Node loop, Node state);

// The headers of the innermost loops that are not cold and make no calls.
std::vector<Node> tight_loops(const ControlFlow& flow);

// Whether values are the same in every iteration of one loop. Ask only about nodes that will not move any more.
class Invariance {
 public:
  Invariance(const ControlFlow& flow, const LoopInfo& loop) : flow_(flow), loop_(loop) {}

  bool holds_for(Node value);

 private:
  const ControlFlow& flow_;
  const LoopInfo& loop_;
  std::map<Node, bool> floating_;
};

}  // namespace seafan
