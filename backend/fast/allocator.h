// Register allocation.
#pragma once

#include "backend/fast/low_code.h"

namespace seafan::fast {

// Fills in the places of operands, results, Phis and exits' inputs, the slots, and the moves between them.
void allocate_registers(LowCode& code);

}  // namespace seafan::fast
