// Makes `(a + b) | 0` one wrapping add. This has to happen while operators are speculated: afterwards, folding has
// made the sum and its truncation the same node.
#pragma once

#include <set>

#include "ir/editor.h"

namespace seafan {

class Truncation {
 public:
  explicit Truncation(Editor& edit) : edit_(edit) {}

  // The same int32 for a user that only wants its low 32 bits, without the overflow checks that went into it.
  Node wrapped(Node integer, int depth = 0);
  // For the operands of an operator that a loaded rule has folded. The rule may have relied on their being int32, as
  // `x <= 2147483647` does, and left no use that shows it.
  void keep_checks_behind(Nodes operands);
  // Removes the checked ops that only frame states still use. Those get the exact result as a double.
  void drop_unneeded_checks();

 private:
  Editor& edit_;
  std::set<Node> bypassed_;
  std::set<Node> relied_on_;  // they stand for their own truncation, or a rule has seen them
};

}  // namespace seafan
