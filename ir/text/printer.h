// Graphs as text, scheduled into blocks. docs/text-ir.md describes the format.
#pragma once

#include <string>

#include "ir/graph.h"

namespace seafan {

struct TextNames;

// The version line, the facts that the graph can reach, and the graph, which is swept and valid.
std::string print_ir(Graph& graph, const TextNames* names = nullptr);

// Every node with its raw inputs, by id. It takes any graph, however broken, and cannot be parsed.
std::string print_unscheduled(Graph& graph);

// The op and its parameters, such as "LoadField<@x>" or "Int32Constant<1>".
std::string node_label(Node node);

}  // namespace seafan
