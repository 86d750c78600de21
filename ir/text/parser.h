// Reads text IR. docs/text-ir.md describes the format.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "ir/graph.h"
#include "ir/text/datum.h"
#include "ir/text/names.h"

namespace seafan {

// One header with its graphs. The facts give the inliner any of them, as it was written.
struct ParsedIr {
  std::string title;
  Facts facts;
  std::unique_ptr<FactSource> callees;
  std::vector<NamedGraph> graphs;  // verified and swept
};

// One for each version line, as --print-ir writes several. Throws an InputError.
std::vector<std::unique_ptr<ParsedIr>> parse_ir(std::string_view text);

}  // namespace seafan
