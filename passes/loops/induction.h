// The values that go up or down by a constant in each iteration of a loop.
#pragma once

#include <vector>

#include "ir/control_flow.h"

namespace seafan {

// An int32 operation in three forms: with its overflow check, without, and in 64 bits.
struct ExactOp {
  Op checked;
  Op unchecked;
  Op wide;
};

// Null unless the node gives the true sum, difference or product, never a wrapped one.
const ExactOp* as_exact(Node node);

// In iteration n, counting from 0, the Phi is exactly first + n * step.
struct InductionVariable {
  Node phi;
  Node first;
  Node next;     // the sum that the back edge brings
  int32_t step;  // neither 0 nor the least int32
};

// They are unboxed, so there are none before unbox-phis.
std::vector<InductionVariable> induction_variables(const LoopInfo& loop);

}  // namespace seafan
