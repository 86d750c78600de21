// Where in the program's own text a function, a bytecode or a node lies.
#pragma once

#include <tuple>

#include "driver/observer.h"
#include "viz/report.h"

namespace seafan {

struct NamedPlace {
  std::string function;
  Place place;
  const FunctionInfo* info = nullptr;
};

// Equal for the places of one line as it was written, or of one stretch of a minified line.
using LineKey = std::tuple<const Source*, uint32_t, uint32_t>;
LineKey line_of(const Place& place);

// Whether the program's author wrote it.
bool is_users(const FunctionInfo* function);

// As it was written.
std::string name_of(const FunctionInfo* function);
Place place_of(const FunctionInfo* function);
Place place_of(const FunctionInfo* function, uint32_t bytecode_offset);
// Where a node lies, or if that is in an inlined builtin, the call to it.
Position users_position(Compilation& compilation, Node node);
FunctionInfo* function_at(Compilation& compilation, const Position& position);
// For a node of an inlined builtin, the place of the call.
NamedPlace place_of(Compilation& compilation, Node node);

// Gives the finding its function and place.
void locate(Finding& finding, const FunctionInfo* function, Place place);

}  // namespace seafan
