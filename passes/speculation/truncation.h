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
  // Removes the checked ops that only frame states still use. Those get the exact result as a double.
  void drop_unneeded_checks();

 private:
  Editor& edit_;
  std::set<Node> bypassed_;
  std::set<Node> relied_on_;  // they stand for their own truncation
};

}  // namespace seafan
