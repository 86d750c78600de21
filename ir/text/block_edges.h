// Works out how the blocks of a graph's text connect.
#pragma once

#include <optional>
#include <vector>

#include "ir/ops.h"
#include "ir/text/syntax.h"

namespace seafan {

struct BlockEdge {
  size_t from;
  std::optional<Op> arm;  // IfTrue or IfFalse; none for a Goto
};

struct BlockEdges {
  std::vector<BlockEdge> incoming;  // in the order of the Phis' inputs
  std::optional<Op> join;           // Merge or Loop
};

// One for each block. A Goto or Branch is last in its block and has its labels. Throws an InputError.
std::vector<BlockEdges> find_edges(const GraphSyntax& graph);

}  // namespace seafan
