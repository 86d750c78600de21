// Graphs as text, scheduled into blocks. docs/text-ir.md describes the format.
#pragma once

#include <string>

#include "ir/text/names.h"

namespace seafan {

// The version line with the title as its comment, the facts that the graph can reach, and the graph, which is swept
// and valid.
std::string print_ir(Graph& graph, const TextNames* names = nullptr, std::string_view title = {});
// Several graphs over the same facts.
std::string print_ir(std::span<const NamedGraph> graphs, std::string_view title = {});

// Every node with its raw inputs, by id. It takes any graph, however broken, and cannot be parsed.
std::string print_unscheduled(Graph& graph, const TextNames* names = nullptr);

// The op and its parameters, such as "LoadField<@x>" or "Int32Constant<1>".
std::string node_label(Node node, const TextNames* names = nullptr);

}  // namespace seafan
