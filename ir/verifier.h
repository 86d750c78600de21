// Checks all that the scheduler, the passes and the back ends take for granted of a graph.
#pragma once

#include <optional>
#include <string>

#include "ir/graph.h"

namespace seafan {

struct TextNames;

struct Violation {
  Node node;
  std::string message;  // a whole sentence, which names the node
};

// The first fault of a swept graph. Messages use the names of a parsed file, if given.
std::optional<Violation> verify(Graph& graph, const TextNames* names = nullptr);

// What a value input must be, as the op table and the node's parameters have it. Any if it takes several.
Rep expected_rep(Node node, size_t index);
// Whether each of its parameters names a fact or an enumerator that exists.
bool has_valid_parameters(Node node);

}  // namespace seafan
