// Instruction selection.
#pragma once

#include "backend/processor.h"

namespace seafan::fast {

LowCode select_instructions(MachineGraph& graph, const Processor& processor);

}  // namespace seafan::fast
