// The result of --count-ops, as a table and as JSON.
#pragma once

#include "viz/report.h"

namespace seafan {

// How often one kind of op or bytecode ran at one place, in one tier.
struct OpCount {
  // Optimized code's ops fall into the first four, or else into Other, as bytecodes do. Deopts are events, not ops.
  enum class Category : uint8_t { Checks, Allocations, Calls, GenericOps, Deopts, Other };
  // Full is the code of the whole pipeline, whichever back end runs it.
  enum class Tier : uint8_t { Interpreter, Baseline, Fast, Full };

  Tier tier;
  Category category;
  std::string kind;
  std::string_view check;  // its kind, for a check
  std::string function;
  Place function_place;
  Place place;
  uint64_t count = 0;
};

std::string op_counts_text(std::vector<OpCount> counts);
std::string op_counts_json(std::vector<OpCount> counts);

}  // namespace seafan
