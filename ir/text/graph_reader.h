// Builds a graph from its text, supplying what a person would leave out.
#pragma once

#include <memory>

#include "ir/text/fact_reader.h"
#include "ir/text/syntax.h"

namespace seafan {

// Verified and swept. Adds the names of its values and blocks to `names`. Throws an InputError.
std::unique_ptr<Graph> read_graph(const GraphSyntax& syntax, FactReader& reader, TextNames& names);

}  // namespace seafan
