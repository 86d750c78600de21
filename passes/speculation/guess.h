// The only way from a built-in pass to a site's feedback.
//
// Feedback says what has happened, and never what will. So a pass sees only that of the op which it is about to
// replace, and the replacement must have a check in it. The passes are compiled without Node::site, which would go
// round both.
#pragma once

#include "ir/editor.h"
#include "support/function_ref.h"

namespace seafan {

class Guess {
 public:
  Guess(const Guess&) = delete;

  const Node node;
  const Site& seen;

 private:
  friend void with_guess(Editor& edit, Node node, FunctionRef<void(const Guess&)> speculate);
  explicit Guess(Node node);
};

// Stops Seafan if `speculate` changes the graph and builds no check or branch, or asks for a second guess.
void with_guess(Editor& edit, Node node, FunctionRef<void(const Guess&)> speculate);

// The rest of a site is no guess: it is certain, or any answer would be right.

// Executions for each entry to the op's own function.
double frequency_of(Node node);
// What a literal is made from.
const Site& literal_of(Node creation);
// The call's own copy of a builtin, which behaves as `closure` does; None if it has none.
ConstantId site_copy_of(Node call, ConstantId closure);

struct NewArrays {
  ElementsKind elements;
  uint16_t flags;
};
// How the arrays start that a call of Array makes, if it has an allocation site.
std::optional<NewArrays> new_arrays_of(Node call);

// A site with the same inline cache and no feedback, for an op that runs in that share of the node's executions.
SiteId site_without_feedback(Node node, double share = 1);
// The site of a call that takes the place of this one: its guess is the function that this one applied.
SiteId site_of_inner_call(Node call);

}  // namespace seafan
