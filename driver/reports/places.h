// Where in the program's own text a function, a bytecode or a node lies.
#pragma once

#include "driver/observer.h"
#include "viz/report.h"

namespace seafan {

struct NamedPlace {
  std::string function;
  Place place;
};

// Whether the program's author wrote it.
bool is_users(const FunctionInfo* function);

Place place_of(const FunctionInfo* function);
Place place_of(const FunctionInfo* function, uint32_t bytecode_offset);
// Where a node lies, or if that is in an inlined builtin, the call to it.
Position users_position(Compilation& compilation, Node node);
FunctionInfo* function_at(Compilation& compilation, const Position& position);
// For a node of an inlined builtin, the place of the call.
NamedPlace place_of(Compilation& compilation, Node node);

}  // namespace seafan
