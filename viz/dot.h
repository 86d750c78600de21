// A graph for Graphviz.
#pragma once

#include <string>

#include "ir/graph.h"

namespace seafan {

// Each block is a cluster. Frame states, and what only they use, are left out.
std::string graphviz_dot(Graph& graph);

}  // namespace seafan
