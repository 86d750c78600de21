// The names that a file gave to things, so that printing its graph gives them back.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "ir/graph.h"

namespace seafan {

enum class Table : uint8_t;

using FactKey = std::pair<Table, int32_t>;

struct TextNames {
  // "%name", or else "%id".
  std::string value(Node node) const {
    const auto found = nodes.find(node.id());
    return found == nodes.end() ? '%' + std::to_string(node.id()) : found->second;
  }

  std::map<NodeId, std::string> nodes;  // values, and the heads of blocks
  std::vector<std::string> arguments;
  std::map<FactKey, std::string> facts;
};

struct NamedGraph {
  std::shared_ptr<Graph> graph;
  TextNames names;
};

}  // namespace seafan
