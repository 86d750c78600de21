// Instruction selection.
#pragma once

#include "backend/fast/low_code.h"
#include "backend/machine_graph.h"

namespace seafan::fast {

LowCode select_instructions(MachineGraph& graph);

}  // namespace seafan::fast
