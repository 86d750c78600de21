// The text form of an allocation, which docs/fast-back-end.md describes.
#pragma once

#include <string>

#include "backend/fast/low_code.h"
#include "backend/machine_graph.h"

namespace seafan::fast {

std::string describe(const LowCode& code, Location place);
std::string print_allocation(const LowCode& code, const MachineGraph& graph);

}  // namespace seafan::fast
