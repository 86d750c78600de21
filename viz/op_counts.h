// The result of --count-ops, as a table and as JSON.
#pragma once

#include "viz/report.h"

namespace seafan {

// How often one kind of op ran at one place.
struct OpCount {
  enum class Category : uint8_t { Checks, Allocations, Calls, GenericOps, Deopts };

  Category category;
  std::string kind;
  std::string function;
  Place place;
  uint64_t count = 0;
};

std::string op_counts_text(std::vector<OpCount> sites);
std::string op_counts_json(std::vector<OpCount> sites);

}  // namespace seafan
