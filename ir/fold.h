// Local simplification: constant folding and algebra that look only at a node and its near inputs. Most of its
// rules are lines of ir/rules/*.rules, or of a file that --load-rules names.
#pragma once

#include "ir/editor.h"

namespace seafan {

namespace rules {
struct Rule;
}

struct Folded {
  Node replacement;  // null: no rule applies
  std::string_view rule;
  const rules::Rule* source = nullptr;  // null for a rule in C++
  bool is_loaded = false;
};

// A simpler node of the same representation and value. It may make floating nodes, and changes nothing else. For a
// fixed node, such as a check that cannot fail, an answer means that it may leave its chain; one without a result
// is then answered with any constant.
Folded fold(Editor& edit, Node node);

// Whether the node is a check that fails whenever it is reached. What follows such a check was built for other values,
// so it is cut off at once. The check stays, to say why the code left.
bool cannot_pass(Node node);
inline constexpr std::string_view kCannotPassRule = "check-cannot-pass";

}  // namespace seafan
