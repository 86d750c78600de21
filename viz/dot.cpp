#include "viz/dot.h"

#include <fmt/core.h>

#include "ir/schedule.h"
#include "ir/text/printer.h"

namespace seafan {
namespace {

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return result + '"';
}

}  // namespace

std::string graphviz_dot(Graph& graph) {
  constexpr std::string_view kEdgeStyles[] = {"", "", " [style=dashed color=blue]", " [style=bold color=red weight=8]"};
  const Schedule schedule(graph);
  std::string clusters, edges;
  for (const Block* block : schedule.flow().blocks()) {
    clusters += fmt::format("  subgraph cluster_{0} {{\n    label=\"B{0}\"\n", block->index);
    for (Node node : schedule.nodes_of(*block)) {
      if (schedule.is_for_exits_only(node)) continue;
      clusters +=
          fmt::format("    n{} [label={} shape={}]\n", node.id(),
                      quoted(fmt::format("{}: {}", node.id(), node_label(node))), node.is_fixed() ? "box" : "ellipse");
      for (size_t i = 0; i < node.input_count(); ++i) {
        const EdgeKind kind = edge_kind(node, i);
        if (kind == EdgeKind::State) continue;
        edges += fmt::format("  n{} -> n{}{}\n", node.input(i).id(), node.id(), kEdgeStyles[static_cast<size_t>(kind)]);
      }
    }
    clusters += "  }\n";
  }
  return fmt::format("digraph {} {{\n  node [fontname=monospace]\n{}{}}}\n", quoted(graph.facts[graph.function].name),
                     clusters, edges);
}

}  // namespace seafan
