// Lowering as a back end runs it. The pass `lower` is the same, without a target.
#pragma once

#include "ir/machine.h"

namespace seafan {

// A Lowerer. Each new node is made by a rewrite whose subject is the node that it stands for.
std::optional<std::vector<Anchored>> lower_for(Graph& graph, const Target& target);

}  // namespace seafan
